// Chooses what to show of data that the user has not arranged yet.

const ALL_FIELDS_UP_TO = 15;
const FIELDS_CHOSEN = 12;
const KIND_SCORES = { text: 3, date: 4, timestamp: 2, boolean: 1.5, integer: 1.5 };
const NUMBER_KINDS = ['integer', 'decimal'];

/** Each field where it is fullest: `{ field, table, column }`. */
function placements({ tables, fields }) {
  const byName = new Map(fields.map((field) => [field.name, field]));
  const places = new Map();
  for (const table of tables) {
    for (const column of table.columns) {
      if (column.distinct > (places.get(column.field)?.column.distinct ?? -1)) {
        places.set(column.field, { field: byName.get(column.field), table, column });
      }
    }
  }
  return [...places.values()];
}

/** Categories and names score high; ids, free text, constants and mostly blank columns low. */
function interest({ field, table, column }) {
  if (field.distinct < 2) return -Infinity;
  const repeats = column.distinct <= (table.rows - column.nulls) * 0.75;
  return (
    (KIND_SCORES[field.kind] ?? 1) +
    (repeats ? 2 : 0) +
    (repeats && field.distinct <= 60 ? 1 : 0) +
    (/name$/i.test(column.name) && !repeats ? 3 : 0) -
    (field.distinct > 5000 ? 3 : 0) -
    (field.key && field.kind !== 'text' ? 2.5 : 0) -
    (table.name === table.table ? 0 : 1.5) -
    (5 * column.nulls) / table.rows +
    Math.log10(table.rows) / 4
  );
}

/** How much less a field adds once another is on show. */
function overlap(one, other) {
  return (
    (one.table.table === other.table.table ? 0.8 : 0) +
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
