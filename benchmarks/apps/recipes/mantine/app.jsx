import "@mantine/core/styles.css";
import "@mantine/notifications/styles.css";
import * as M from "@mantine/core";
import { Notifications, notifications } from "@mantine/notifications";
import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";

const STAGES = ["Waiting", "On the stand", "Ready"];

function useStored(path) {
  const [data, setData] = useState();
  const load = async () => setData(await (await fetch(path)).json());
  useEffect(() => void load(), []);
  const write = async (message, method, id, body) => {
    await fetch(`${path}/${id ?? ""}`, { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
    await load();
    notifications.show({ message });
  };
  return [data, write, setData];
}

function Jobs() {
  const [jobs = [], write] = useStored("/jobs");
  const [search, setSearch] = useState(""), [stage, setStage] = useState("All"), [job, setJob] = useState();
  const set = (change) => setJob({ ...job, ...change });
  const save = async (event) => {
    event.preventDefault();
    await write(`Saved ${job.title}`, job.id ? "PUT" : "POST", job.id, job);
    setJob();
  };
  const found = jobs.filter((each) => each.title.toLowerCase().includes(search.toLowerCase()) && ["All", each.stage].includes(stage));
  return <>
    <M.Group mb="md">
      <M.TextInput placeholder="Search jobs" value={search} onChange={(e) => setSearch(e.target.value)} />
      <M.SegmentedControl data={["All", ...STAGES]} value={stage} onChange={setStage} />
      <M.Button onClick={() => setJob({ title: "", stage: "Waiting", price: 10 })}>New job</M.Button>
    </M.Group>
    <M.Table highlightOnHover data={{
      head: ["Job", "Stage", "Price", "Urgent", ""],
      caption: `${found.length} of ${jobs.length} jobs`,
      body: found.map((each) => [
        each.title, <M.Badge variant="light">{each.stage}</M.Badge>, `€${each.price}`,
        <M.Checkbox aria-label="Urgent" checked={!!each.urgent} onChange={() => write(`Updated ${each.title}`, "PATCH", each.id, { urgent: !each.urgent })} />,
        <M.Menu>
          <M.Menu.Target><M.ActionIcon variant="subtle" aria-label="Actions">⋯</M.ActionIcon></M.Menu.Target>
          <M.Menu.Dropdown>
            <M.Menu.Item onClick={() => setJob(each)}>Edit</M.Menu.Item>
            <M.Menu.Item color="red" onClick={() => write(`Deleted ${each.title}`, "DELETE", each.id)}>Delete</M.Menu.Item>
          </M.Menu.Dropdown>
        </M.Menu>,
      ]),
    }} />
    <M.Modal opened={!!job} onClose={() => setJob()} title={job?.id ? "Edit job" : "New job"}>
      {job && <M.Stack component="form" onSubmit={save}>
        <M.TextInput label="Title" required value={job.title} onChange={(e) => set({ title: e.target.value })} />
        <M.Select label="Stage" role="combobox" data={STAGES} value={job.stage} onChange={(stage) => set({ stage })} />
        <M.NumberInput label="Price" value={job.price} onChange={(price) => set({ price })} />
        <M.Textarea label="Notes" value={job.notes ?? ""} onChange={(e) => set({ notes: e.target.value })} />
        <M.Button type="submit">Save</M.Button>
      </M.Stack>}
    </M.Modal>
  </>;
}

function Settings() {
  const [shop, write, setShop] = useStored("/shop");
  const set = (change) => setShop({ ...shop, ...change });
  const save = (event) => (event.preventDefault(), write("Saved the settings", "PUT", "", shop));
  return shop && <M.Stack component="form" maw={460} onSubmit={save}>
    <M.TextInput label="Name" description="As customers see it" value={shop.name} onChange={(e) => set({ name: e.target.value })} />
    <M.Radio.Group label="Reach customers by" value={shop.contact} onChange={(contact) => set({ contact })}>
      <M.Group mt="xs">{["Email", "Phone", "Text message"].map((way) => <M.Radio key={way} value={way} label={way} />)}</M.Group>
    </M.Radio.Group>
    <M.Switch label="Send reminders" checked={shop.reminders} onChange={(e) => set({ reminders: e.target.checked })} />
    <M.Textarea label="Greeting" value={shop.greeting} onChange={(e) => set({ greeting: e.target.value })} />
    <M.Button type="submit" w={120}>Save</M.Button>
  </M.Stack>;
}

function App() {
  const [view, setView] = useState("Jobs");
  return <M.MantineProvider defaultColorScheme="auto">
    <Notifications />
    <M.AppShell navbar={{ width: 180 }} padding="md">
      <M.AppShell.Navbar p="sm">
        {["Jobs", "Settings"].map((name) => <M.NavLink component="button" key={name} label={name} active={view === name} onClick={() => setView(name)} />)}
      </M.AppShell.Navbar>
      <M.AppShell.Main><M.Title order={2} mb="md">{view}</M.Title>{view === "Jobs" ? <Jobs /> : <Settings />}</M.AppShell.Main>
    </M.AppShell>
  </M.MantineProvider>;
}

createRoot(document.querySelector("#app")).render(<App />);
