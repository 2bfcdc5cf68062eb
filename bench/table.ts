export type Row = Record<string, number | string>;

const line = (cells: (number | string)[]) => `| ${cells.join(' | ')} |`;

/** As Markdown, ready for docs/performance.md. */
export function printTable(title: string, heading: string, rows: Record<string, Row>): void {
  const columns = [...new Set(Object.values(rows).flatMap(Object.keys))];
  const body = Object.entries(rows).map(([name, row]) => [name, ...columns.map((key) => row[key] ?? '')]);
  const head = [
    [heading, ...columns],
    ['---', ...columns.map(() => '---:')],
  ];
  console.log(['', `### ${title}`, '', ...[...head, ...body].map(line)].join('\n'));
}

/** What fails gets no figure, and the rest goes on. */
export async function rowsOf<Item extends { name: string }>(
  items: Item[],
  measure: (item: Item) => Row | Promise<Row>,
): Promise<Record<string, Row>> {
  const rows: Record<string, Row> = {};
  for (const item of items) {
    try {
      rows[item.name] = await measure(item);
    } catch (error) {
      console.error(`${item.name} has no figure: ${(error as Error).message}`);
      process.exitCode = 1;
    }
  }
  return rows;
}
