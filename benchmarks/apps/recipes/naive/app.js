const { h } = Vue;
const { message } = naive.createDiscreteApi(["message"]);
const read = async (path) => (await fetch(path)).json();

Vue.createApp({
  template: document.querySelector("#garden").innerHTML,
  data: () => ({
    beds: ["North bed", "South bed", "Greenhouse"], likes: ["Sun", "Shade", "Sand", "Clay"],
    plants: [], notes: [], search: "", note: "", chosen: [], editing: {}, isEditing: false,
  }),
  computed: {
    found() { return this.plants.filter((each) => each.name.toLowerCase().includes(this.search.toLowerCase())); },
    columns() {
      const water = (row) => this.write(`Updated ${row.name}`, "PATCH", `/plants/${row.id}`, { watered: !row.watered });
      return [
        { type: "selection" },
        { title: "Name", key: "name", sorter: "default" },
        { title: "Bed", key: "bed", filterOptions: this.options(this.beds), filter: (bed, row) => row.bed === bed },
        { title: "Count", key: "count", sorter: "default" },
        { title: "Watered", key: "watered", render: (row) => h(naive.NSwitch, { value: row.watered, onUpdateValue: () => water(row) }) },
        { key: "edit", render: (row) => h(naive.NButton, { size: "small", onClick: () => this.edit(row) }, () => "Edit") },
      ];
    },
  },
  created() { this.load(); },
  methods: {
    options: (names) => names.map((label) => ({ label, value: label })),
    async load() { [this.plants, this.notes] = await Promise.all([read("/plants"), read("/notes")]); },
    async write(notice, method, path, data) {
      await fetch(path, { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(data) });
      await this.load();
      message.success(notice);
    },
    edit(plant) { Object.assign(this, { editing: { ...plant }, isEditing: true }); },
    async save() {
      if (!(await this.$refs.form.validate().catch(() => false))) return;
      const { id, name } = this.editing;
      await this.write(`Saved ${name}`, id ? "PUT" : "POST", `/plants/${id ?? ""}`, this.editing);
      this.isEditing = false;
    },
    async remove(ids) {
      for (const id of ids) await this.write("Plant deleted", "DELETE", `/plants/${id}`);
      this.chosen = [];
    },
    async addNote() {
      if (this.note) await this.write("Note added", "POST", "/notes", { text: this.note });
      this.note = "";
    },
  },
}).use(naive).mount("#app");
