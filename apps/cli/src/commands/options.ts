import { type Command, InvalidArgumentError, Option } from 'commander';
import type { UploadOptions } from '#client/types.js';

export function decimalNumber(text: string): number {
  if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Use a number.');
}

/** For an option that may be given several times. A comma cannot part them, since a name may hold one. */
export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

function serviceUrl(text: string): string {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('Use an address such as http://127.0.0.1:3000.');
}

export function urlOption(): Option {
  return new Option(
    '--url <url>',
    "a running service, with its key in COPPICE_KEY (default: the data folder's own)",
  )
    .env('COPPICE_URL')
    .argParser(serviceUrl);
}

export function addSaveOptions(command: Command): Command {
  return command
    .option(
      '-o, --output <file>',
      'where to save the model, or - for stdout (default: a new NAME.model.json)',
    )
    .addOption(
      new Option('--format <format>', "default: by --output's extension").choices([
        'json',
        'js',
        'onnx',
        'c',
      ]),
    )
    .option('--prefix <name>', 'what the names in a C header start with');
}

export function addReadOptions(command: Command): Command {
  return command
    .optionsGroup('Reading the file, where detection goes wrong:')
    .option('--delimiter <character>', 'what parts the cells')
    .addOption(new Option('--decimal <mark>', 'the decimal mark').choices(['.', ',']))
    .option('--encoding <name>', 'such as windows-1252')
    .option('--header <row>', 'the row that names the columns, or 0 for none', decimalNumber)
    .option('--sheet <name>', "a workbook's sheet")
    .option('--date-format <order>', 'dmy, mdy or ymd')
    .option('--missing <text>', 'what stands for a missing value; repeatable', repeated);
}

const READ_OPTIONS = [
  ...['delimiter', 'decimal', 'encoding', 'header', 'sheet', 'dateFormat', 'missing'],
  ...['categorical', 'numeric', 'datetime'],
];

export function readOptionsOf(options: object): UploadOptions {
  return Object.fromEntries(Object.entries(options).filter(([name]) => READ_OPTIONS.includes(name)));
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}
