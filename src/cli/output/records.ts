// What commands print for programs: JSON lines, or with `--csv` a table.
import { type Command, Option } from 'commander';
import { type CsvLayout, CsvTable, toJson } from './csv.js';
import { printLine } from './print.js';

let table: CsvTable | undefined;

export function printRecord(record: object, print: (line: string) => void = printLine): void {
  for (const line of table ? table.add(record) : [toJson(record)]) print(line);
}

/** For a command whose records are of another kind this time. */
export function setCsvLayout(layout: CsvLayout): void {
  table &&= new CsvTable(layout);
}

/** Gives `--csv` to a command that has `--json`. To the command it looks like `--json`. */
export function addCsvFlag(command: Command, layout?: CsvLayout): void {
  if (!command.options.some(({ long }) => long === '--json')) return;
  command
    .addOption(new Option('--csv', 'the same as a table, for a spreadsheet').implies({ json: true }))
    .hook('preAction', () => {
      if (!command.opts().csv) return;
      if (command.getOptionValueSource('json') === 'cli') command.error('give either --json or --csv, not both');
      table = new CsvTable(layout);
    })
    .hook('postAction', () => {
      if (table && command.opts().output !== '-') for (const line of table.flush()) printLine(line);
    });
}
