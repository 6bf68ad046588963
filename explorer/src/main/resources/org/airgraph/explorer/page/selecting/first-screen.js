// Chooses what to show of data that the user has not arranged yet.

const ALL_FIELDS_UP_TO = 15;
const FIELDS_CHOSEN = 12;
const FEW_VALUES = 12;
const KIND_SCORES = { text: 3, date: 4, timestamp: 3, boolean: 1.5, integer: 1.5 };
const NUMBER_KINDS = ['integer', 'decimal'];

/** Each field in the largest table that holds it: `{ field, table, column, linked }`. */
function placements({ tables, fields }) {
  const byName = new Map(fields.map((field) => [field.name, field]));
  const places = new Map();
  for (const table of tables) {
    const linked = table.columns.some(({ field }) => byName.get(field).tables.length > 1);
    for (const column of table.columns) {
      if (table.rows > (places.get(column.field)?.table.rows ?? -1)) {
        places.set(column.field, { field: byName.get(column.field), table, column, linked });
      }
    }
  }
  return [...places.values()];
}

const repeats = ({ table, column }) => column.distinct <= (table.rows - column.nulls) * 0.75;

const namesRecords = (place) => /name$/i.test(place.column.name) && !repeats(place);

/** Categories and names score high; ids, free text, constants and mostly blank columns low. */
function interest(place) {
  const { field, table, column, linked } = place;
  if (column.distinct < 2) return -Infinity;
  return (
    (KIND_SCORES[field.kind] ?? 1) +
    (repeats(place) || namesRecords(place) ? 3 : 0) -
    Math.log10(Math.max(column.distinct, FEW_VALUES)) -
    (field.key && field.kind !== 'text' ? 2.5 : 0) -
    (linked ? 0 : 3) -
    (table.name === table.table ? 0 : 1.5) -
    (5 * column.nulls) / table.rows +
    Math.log10(table.rows) / 2
  );
}

/** How much less a field adds once another is on show. */
function overlap(one, other) {
  const sameTable = one.table.table === other.table.table;
  return (
    (sameTable ? 0.7 : 0) +
    (sameTable && namesRecords(one) && namesRecords(other) ? 2 : 0) +
    (one.column.name === other.column.name ? 1 : 0)
  );
}

/** The names of the most telling fields, best first, spread over the tables. */
function ranked(model, count) {
  const candidates = placements(model).map((place) => ({ ...place, score: interest(place) }));
  const chosen = [];
  while (chosen.length < count && candidates.length) {
    const best = candidates.sort((a, b) => b.score - a.score).shift();
    chosen.push(best.field.name);
    for (const other of candidates) other.score -= overlap(best, other);
  }
  return chosen;
}

export function firstFields(model) {
  const names = placements(model).map(({ field }) => field.name);
  if (names.length <= ALL_FIELDS_UP_TO) return names;
  const chosen = ranked(model, FIELDS_CHOSEN);
  return names.filter((name) => chosen.includes(name));
}

export function largestTable({ tables }) {
  return tables.reduce((largest, table) => (table.rows > largest.rows ? table : largest));
}

const quoted = (name) => (/^[a-z_]\w*$/i.test(name) ? name : `"${name.replaceAll('"', '""')}"`);

/** Measures to offer: a count of the largest table's records, then sums and means of amounts. */
export function suggestedMeasures(model) {
  const table = largestTable(model);
  const fullest = table.columns.reduce((best, column) =>
    column.nulls < best.nulls ? column : best,
  );
  const amounts = model.fields.filter(({ kind, key }) => !key && NUMBER_KINDS.includes(kind));
  return [
    `Count(${quoted(`${table.name}.${fullest.name}`)})`,
    ...amounts.flatMap(({ name }) => [`Sum(${quoted(name)})`, `Avg(${quoted(name)})`]),
  ];
}

export function firstDimension(model) {
  return ranked(model, 1)[0];
}
