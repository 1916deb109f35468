import type {ComponentChildren, JSX} from 'preact';
import {useState} from 'preact/hooks';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ComponentChildren;
  /** With it, a click on the title sorts by this column. */
  sortKey?: (row: Row) => string | number;
}

interface Props<Row> {
  label: string;
  columns: (Column<Row> | false)[];
  rows: Row[];
  /** With it, a row keeps the keyboard's focus when others come before it. */
  keyOf?: (row: Row) => string | number;
  empty?: string;
}

const ORDER = new Intl.Collator(undefined, {numeric: true});
const compare = (a: string | number, b: string | number): number =>
  typeof a === 'number' ? a - Number(b) : ORDER.compare(a, String(b));

/** On a narrow screen each row becomes a card, with the titles beside its cells. */
export function Table<Row>({label, columns, rows, keyOf, empty = 'Nothing yet.'}: Props<Row>): JSX.Element {
  const [{by, sign}, setOrder] = useState({by: -1, sign: 1});
  if (rows.length === 0) return <p class="faint">{empty}</p>;
  const shown = columns.filter((column) => column !== false);
  const key = shown[by]?.sortKey;
  const sorted = key ? [...rows].sort((a, b) => sign * compare(key(a), key(b))) : rows;
  return (
    <div class="table" role="region" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {shown.map(({title, sortKey}, i) => (
              <th scope="col" aria-sort={i !== by ? undefined : sign > 0 ? 'ascending' : 'descending'}>
                {sortKey ? <button onClick={() => setOrder({by: i, sign: i === by ? -sign : 1})}>{title}</button> : title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sorted.map((row, i) => (
            <tr key={keyOf?.(row) ?? i}>
              {shown.map(({title, cell}) => (
                <td data-title={title}>{cell(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
