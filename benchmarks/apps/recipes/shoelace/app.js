// The app is a web component too, so every control sits in nested shadow roots.
import "@shoelace-style/shoelace/dist/themes/light.css";
import { serialize } from "@shoelace-style/shoelace";
import { LitElement, css, html } from "lit";

const options = ["Flower", "Herb", "Tree"].map((kind) => html`<sl-option value=${kind}>${kind}</sl-option>`);
const send = (method, path, data) =>
  fetch(path, { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(data) });

class PlantNursery extends LitElement {
  static properties = { plants: {}, settings: {}, search: {}, kind: {}, editing: {}, deleting: {}, notice: {} };
  static styles = css`
    :host { display: block; max-width: 960px; margin: auto; font-family: var(--sl-font-sans); }
    header { display: flex; gap: 12px; align-items: end; margin-bottom: 12px; }
    form { display: grid; gap: 14px; max-width: 460px; }
    table { width: 100%; border-collapse: collapse; text-align: left; }
    td, th { padding: 3px 8px; border-bottom: 1px solid var(--sl-color-neutral-200); }
  `;

  constructor() {
    super();
    this.search = this.kind = "";
    this.load();
  }

  async load() {
    const read = async (path) => (await fetch(path)).json();
    [this.plants, this.settings] = await Promise.all([read("/plants"), read("/settings")]);
  }

  async write(notice, ...request) {
    await send(...request);
    await this.load();
    Object.assign(this, { notice, editing: null, deleting: null });
  }

  savePlant(event) {
    event.preventDefault();
    const { id } = this.editing;
    const plant = serialize(event.target);
    this.write(`Saved ${plant.name}`, id ? "PUT" : "POST", `/plants/${id ?? ""}`, plant);
  }

  saveSettings(event) {
    event.preventDefault();
    this.write("Saved the settings", "PUT", "/settings", serialize(event.target));
  }

  row = (plant) => html`
    <tr>
      <td>${plant.name}</td>
      <td><sl-tag size="small">${plant.kind}</sl-tag></td>
      <td>${plant.stock}</td>
      <td>${plant.sown}</td>
      <td>${plant.hardy ? "Yes" : "No"}</td>
      <td>
        <sl-icon-button name="pencil" label="Edit" @click=${() => (this.editing = plant)}></sl-icon-button>
        <sl-icon-button name="trash" label="Delete" @click=${() => (this.deleting = plant)}></sl-icon-button>
      </td>
    </tr>`;

  editor = (plant) => html`
    <sl-dialog open label=${plant.id ? "Edit plant" : "New plant"} @sl-request-close=${() => (this.editing = null)}>
      <form @submit=${this.savePlant}>
        <sl-input name="name" label="Name" value=${plant.name} required></sl-input>
        <sl-select name="kind" label="Kind" value=${plant.kind} hoist>${options}</sl-select>
        <sl-input name="stock" label="Stock" type="number" value=${plant.stock}></sl-input>
        <sl-input name="sown" label="Sown on" type="date" value=${plant.sown}></sl-input>
        <sl-textarea name="notes" label="Notes" rows="2" value=${plant.notes}></sl-textarea>
        <sl-checkbox name="hardy" value="yes" ?checked=${plant.hardy}>Survives frost</sl-checkbox>
        <sl-button type="submit" variant="primary">Save</sl-button>
      </form>
    </sl-dialog>`;

  question = ({ id, name }) => html`
    <sl-dialog open label="Delete ${name}?" @sl-request-close=${() => (this.deleting = null)}>
      This cannot be undone.
      <sl-button slot="footer" @click=${() => (this.deleting = null)}>Cancel</sl-button>
      <sl-button slot="footer" variant="danger"
        @click=${() => this.write(`Deleted ${name}`, "DELETE", `/plants/${id}`)}>Delete</sl-button>
    </sl-dialog>`;

  render() {
    if (!this.plants) return null;
    const shown = this.plants.filter(
      ({ name, kind }) => name.toLowerCase().includes(this.search.toLowerCase()) && kind.includes(this.kind),
    );
    return html`
      <h2>${this.settings.name}</h2>
      <sl-alert variant="success" ?open=${this.notice} closable @sl-hide=${() => (this.notice = "")}>
        ${this.notice}
      </sl-alert>
      <sl-tab-group>
        <sl-tab slot="nav" panel="plants">Plants</sl-tab>
        <sl-tab slot="nav" panel="settings">Settings</sl-tab>
        <sl-tab-panel name="plants">
          <header>
            <sl-input placeholder="Search plants" clearable @sl-input=${(e) => (this.search = e.target.value)}>
              <sl-icon slot="prefix" name="search"></sl-icon>
            </sl-input>
            <sl-select placeholder="Any kind" clearable hoist @sl-change=${(e) => (this.kind = e.target.value)}>
              ${options}
            </sl-select>
            <sl-dropdown hoist @sl-select=${(e) => this.sortBy(e.detail.item.value)}>
              <sl-button slot="trigger" caret>Sort</sl-button>
              <sl-menu>
                <sl-menu-item value="name">By name</sl-menu-item>
                <sl-menu-item value="kind">By kind</sl-menu-item>
                <sl-menu-item value="sown">By date sown</sl-menu-item>
              </sl-menu>
            </sl-dropdown>
            <sl-button variant="primary" @click=${() => (this.editing = { kind: "Flower" })}>Add plant</sl-button>
          </header>
          <table>
            <tr><th>Name</th><th>Kind</th><th>Stock</th><th>Sown on</th><th>Hardy</th><th></th></tr>
            ${shown.map(this.row)}
          </table>
        </sl-tab-panel>
        <sl-tab-panel name="settings">
          <form @submit=${this.saveSettings}>
            <sl-input name="name" label="Shop name" value=${this.settings.name} required></sl-input>
            <sl-radio-group name="delivery" label="Delivery" value=${this.settings.delivery}>
              ${["Courier", "Post", "Collection"].map((way) => html`<sl-radio value=${way}>${way}</sl-radio>`)}
            </sl-radio-group>
            <sl-range name="discount" label="Discount" max="50" step="5" value=${this.settings.discount}></sl-range>
            <sl-switch name="open" value="yes" ?checked=${this.settings.open}>Taking orders</sl-switch>
            <sl-details summary="Message to customers">
              <sl-textarea name="message" label="Message" value=${this.settings.message}></sl-textarea>
            </sl-details>
            <sl-button type="submit" variant="primary">Save settings</sl-button>
          </form>
        </sl-tab-panel>
      </sl-tab-group>
      ${this.editing && this.editor(this.editing)} ${this.deleting && this.question(this.deleting)}`;
  }

  sortBy(field) {
    this.plants = this.plants.toSorted((a, b) => a[field].localeCompare(b[field]));
  }
}

customElements.define("plant-nursery", PlantNursery);
