const { ElMessage, ElMessageBox } = ElementPlus;
const read = async (path) => (await fetch(path)).json();

const app = Vue.createApp({
  template: document.querySelector("#club").innerHTML,
  data: () => ({
    groups: ["Choir", "Brass", "Strings"], view: "members", search: "", group: "", page: 1,
    members: [], settings: null, chosen: [], editing: {}, isEditing: false, viewing: {}, isViewing: false,
  }),
  computed: {
    found() {
      const search = this.search.toLowerCase();
      return this.members.filter((m) => m.name.toLowerCase().includes(search) && m.group.includes(this.group ?? ""));
    },
  },
  created() { this.load(); },
  methods: {
    async load() { [this.members, this.settings] = await Promise.all([read("/members"), read("/settings")]); },
    async write(notice, method, path, data) {
      await fetch(path, { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(data) });
      await this.load();
      ElMessage.success(notice);
    },
    edit(member) { Object.assign(this, { editing: { ...member }, isEditing: true }); },
    async save() {
      if (!(await this.$refs.form.validate().catch(() => false))) return;
      const { id, name } = this.editing;
      await this.write(`Saved ${name}`, id ? "PUT" : "POST", `/members/${id ?? ""}`, this.editing);
      this.isEditing = false;
    },
    async run(command, member) {
      if (command === "view") return Object.assign(this, { viewing: member, isViewing: true });
      if (await ElMessageBox.confirm(`Remove ${member.name} from the club?`, "Please confirm").catch(() => false))
        await this.write(`Removed ${member.name}`, "DELETE", `/members/${member.id}`);
    },
  },
});
for (const name of ["Search", "Edit", "MoreFilled"]) app.component(`Icon${name}`, ElementPlusIconsVue[name]);
app.use(ElementPlus).mount("#app");
