import type {ComponentChildren, JSX} from 'preact';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ComponentChildren;
}

interface Props<Row> {
  label: string;
  columns: (Column<Row> | false)[];
  rows: Row[];
  /** With it, a row keeps the keyboard's focus when others come before it. */
  keyOf?: (row: Row) => string | number;
  empty?: string;
}

/** On a narrow screen each row becomes a card, with the titles beside its cells. */
export function Table<Row>({label, columns, rows, keyOf, empty = 'Nothing yet.'}: Props<Row>): JSX.Element {
  if (rows.length === 0) return <p class="faint">{empty}</p>;
  const shown = columns.filter((column) => column !== false);
  return <div class="table" role="region" aria-label={label} tabIndex={0}><table>
    <thead><tr>{shown.map(({title}) => <th scope="col">{title}</th>)}</tr></thead>
    <tbody>{rows.map((row, i) => <tr key={keyOf?.(row) ?? i}>{shown.map(({title, cell}) => <td data-title={title}>{cell(row)}</td>)}</tr>)}</tbody>
  </table></div>;
}
