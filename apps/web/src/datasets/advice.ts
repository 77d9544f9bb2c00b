import type { Finding } from '#client/types.js';

const ELSEWHERE = 'under “Read it another way”';
const choosing = (type: string): string => `choose ${type} as its type below`;

/** The page's own way to give each of the options that a finding tells the API's users to pass. */
const CONTROLS: Record<string, (value: string) => string> = {
  header: (row) => `set Header row${row && ` to ${row}`} ${ELSEWHERE}`,
  footer: (rows) => `set Footer rows to ${rows} ${ELSEWHERE}`,
  sheet: () => `set Sheet ${ELSEWHERE}`,
  encoding: () => `set Encoding ${ELSEWHERE}`,
  decimal: () => `change Decimal mark ${ELSEWHERE}`,
  dateFormat: () => `change Order of dates ${ELSEWHERE}`,
  missing: () => `add it to Values that mean missing ${ELSEWHERE}`,
  numeric: () => choosing('Number'),
  categorical: () => choosing('Category'),
  datetime: () => choosing('Date'),
};

/** A row's number is followed by more of the sentence; any other value ends the message. */
const ADVICE =
  /(?<=[,.] |, or )([Pp])ass (?:(header|footer)=(\d+)|(header|sheet|encoding)\b|(decimal|dateFormat|missing|numeric|categorical|datetime)=.*$)/s;

export function inPageWords(finding: Finding): Finding {
  const message = finding.message.replace(
    ADVICE,
    (_, initial: string, counted?: string, count?: string, bare?: string, valued?: string) => {
      const words = CONTROLS[counted ?? bare ?? valued ?? ''](count ?? '');
      return (initial === 'P' ? words[0].toUpperCase() + words.slice(1) : words) + (valued ? '.' : '');
    },
  );
  return { ...finding, message };
}
