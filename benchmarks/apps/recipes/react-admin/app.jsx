import jsonServerProvider from "ra-data-json-server";
import {
  Admin, AutocompleteInput, BooleanField, BooleanInput, Create, Datagrid, DateField, DateInput, Edit, List,
  NumberField, NumberInput, RadioButtonGroupInput, ReferenceField, ReferenceInput, Resource, SearchInput,
  SelectInput, SimpleForm, TabbedForm, TextField, TextInput, required,
} from "react-admin";
import { createRoot } from "react-dom/client";

const genres = ["Fiction", "History", "Poetry", "Science"];
const statuses = ["Pending", "Accepted", "Rejected"];

const pages = (filters, columns, form, mutationMode) => ({
  list: (
    <List filters={[<SearchInput source="q" alwaysOn />, ...filters]}>
      <Datagrid rowClick="edit">{columns}</Datagrid>
    </List>
  ),
  edit: <Edit mutationMode={mutationMode}>{form}</Edit>,
  create: <Create redirect="list">{form}</Create>,
});

const books = pages(
  [<SelectInput source="genre" choices={genres} alwaysOn />, <BooleanInput source="available" />],
  [
    <TextField source="title" />,
    <ReferenceField source="author" reference="authors" />,
    <TextField source="genre" />,
    <NumberField source="price" />,
    <DateField source="published" />,
    <BooleanField source="available" />,
  ],
  <TabbedForm>
    <TabbedForm.Tab label="Summary">
      <TextInput source="title" validate={required()} />
      <ReferenceInput source="author" reference="authors"><AutocompleteInput /></ReferenceInput>
      <SelectInput source="genre" choices={genres} />
    </TabbedForm.Tab>
    <TabbedForm.Tab label="Sales">
      <NumberInput source="price" />
      <DateInput source="published" />
      <BooleanInput source="available" />
    </TabbedForm.Tab>
  </TabbedForm>,
  "pessimistic",
);

const authors = pages(
  [<BooleanInput source="active" />],
  [<TextField source="name" />, <TextField source="email" />, <BooleanField source="active" />],
  <SimpleForm>
    <TextInput source="name" validate={required()} />
    <TextInput source="email" type="email" />
    <TextInput source="biography" multiline minRows={3} />
    <BooleanInput source="active" />
  </SimpleForm>,
  "pessimistic",
);

const reviews = pages(
  [<SelectInput source="status" choices={statuses} />],
  [<ReferenceField source="book" reference="books" />, <TextField source="comment" />, <TextField source="status" />],
  <SimpleForm>
    <ReferenceInput source="book" reference="books"><AutocompleteInput /></ReferenceInput>
    <TextInput source="comment" validate={required()} />
    <RadioButtonGroupInput source="status" choices={statuses} />
  </SimpleForm>,
  "optimistic",
);

createRoot(document.getElementById("root")).render(
  <Admin title="Sample Library" dataProvider={jsonServerProvider(location.origin)} disableTelemetry>
    <Resource name="books" {...books} />
    <Resource name="authors" {...authors} />
    <Resource name="reviews" {...reviews} />
  </Admin>,
);
