import { WORD } from '#engine/kernels/assembly/cells/kinds.js';
import type { Finding } from '#engine/table/finding.js';
import { MISSING_CODE } from '#engine/table/table.js';
import type { CategoryColumn, Spelling } from '#engine/table/table.js';
import type { RawColumn } from '../cells/raw-column.js';
import { foldCase, looksMissing } from '#engine/table/reading/words.js';
import { quoted } from '../wording.js';
import { decideWordType } from './decide-type.js';
import { caseVariants, isOneCategory } from './letter-case.js';
import { countWords, wordsInUse } from './survey.js';

const EXAMPLES = 3;
/** So many are ids or prose, never classes, and sorting them would take longer than reading them. */
const MOST_SORTED_TEXTS = 2 ** 16;

/** @param isForced The user asked for categories, however many there are. */
export function readCategories(
  raw: RawColumn,
  rowCount: number,
  spelling: Spelling,
  isForced: boolean,
): { column: CategoryColumn; findings: Finding[] } {
  for (let row = 0; row < rowCount; row++) if (raw.kinds[row] > WORD) raw.setWord(row, raw.text(row));
  const { name, words, kinds, values } = raw;
  const counts = countWords(raw, rowCount);
  const isBoolean = words.every(
    (word, index) => !counts[index] || /^(true|false)$/i.test(word) || looksMissing(word),
  );
  words.forEach((word, index) => {
    if (spelling.missing?.includes(word) || (isBoolean && !isForced && looksMissing(word))) counts[index] = 0;
  });

  const used = wordsInUse(counts);
  const present = counts.reduce((a, b) => a + b, 0);
  const type = isForced ? 'category' : decideWordType(used.length, present);
  const { usualOf, findings } = joinCases(raw, counts, type === 'text' || spelling.keepCase === true);

  const order = used.filter((index) => !usualOf.has(index));
  if (type !== 'text' || order.length <= MOST_SORTED_TEXTS)
    order.sort((a, b) => (words[a] < words[b] ? -1 : 1));
  const codeOfWord = new Int32Array(words.length).fill(MISSING_CODE);
  order.forEach((index, code) => (codeOfWord[index] = code));
  for (const [index, usual] of usualOf) codeOfWord[index] = codeOfWord[usual];
  const codes = new Int32Array(rowCount);
  for (let row = 0; row < rowCount; row++)
    codes[row] = kinds[row] === WORD ? codeOfWord[values[row]] : MISSING_CODE;

  const levels = order.map((index) => words[index]);
  const token = levels.find((level) => looksMissing(level) && foldCase(level) !== 'none');
  if (token !== undefined) {
    const message = `${quoted(token)} stands among other words, so it is a category. If it means missing, pass missing=${token}`;
    findings.push({ code: 'missing_word_kept', message, column: name });
  }
  return { column: { name, type, levels, codes, spelling }, findings };
}

/** `usualOf` leads from the index of each stray spelling to that of the usual one. */
function joinCases(
  { name, words }: RawColumn,
  counts: Uint32Array,
  keepsCase: boolean,
): { usualOf: Map<number, number>; findings: Finding[] } {
  const groups = keepsCase ? [] : caseVariants(words, counts);
  // Once a single letter has a meaning by its case, y and Y are two more such codes.
  const hasLetterCodes = groups.some(([usual]) => /^[^yn]$/iu.test(words[usual]));
  const isOne = (group: number[]): boolean =>
    !(hasLetterCodes && words[group[0]].length === 1) &&
    isOneCategory(
      group.map((index) => words[index]),
      group.map((index) => counts[index]),
    );
  const [joined, apart] = [groups.filter(isOne), groups.filter((group) => !isOne(group))];
  const examples = (some: number[][], link: string): string =>
    some
      .slice(0, EXAMPLES)
      .map(([usual, other]) => `${quoted(words[other])} ${link} ${quoted(words[usual])}`)
      .join(', ') + (some.length > EXAMPLES ? `, and ${some.length - EXAMPLES} more` : '');

  const findings: Finding[] = [];
  if (joined.length > 0) {
    const message = `Stray spellings joined the usual one: ${examples(joined, 'is read as')}. To keep them apart, pass keepCase=${name}`;
    findings.push({ code: 'case_joined', message, column: name });
  }
  if (apart.length > 0) {
    const message = `Case may be the meaning in short codes, so they stay apart: ${examples(apart, 'is not')}.`;
    findings.push({ code: 'case_kept', message, column: name });
  }
  const usualOf = new Map(
    joined.flatMap(([usual, ...others]) => others.map((index) => [index, usual] as const)),
  );
  return { usualOf, findings };
}
