import { WORD } from '#engine/kernels/assembly/cells/kinds.js';
import { matchLevel } from '#engine/model/match-level.js';
import type { Input } from '#engine/model/model.js';
import type { FeatureColumn } from '#engine/table/features.js';
import type { Finding } from '#engine/table/finding.js';
import { InputError } from '#engine/table/input-error.js';
import type { NumberColumn, Spelling } from '#engine/table/table.js';
import type { RawColumn } from '../cells/raw-column.js';
import { evidentDecimal, otherMark } from '../columns/decide-spelling.js';
import { infinityFinding, noteMisfit, readValues } from '../columns/read-values.js';
import type { Misfits } from '../columns/read-values.js';
import { surveyColumn } from '../columns/survey.js';
import type { ReadOptions } from '../options.js';
import { dateOrderOf } from '#engine/table/reading/dates.js';
import type { DecimalMark } from '#engine/table/reading/numbers.js';
import { cleanWord, looksMissing } from '#engine/table/reading/words.js';
import { counted, quoted } from '../wording.js';

const SHOWN_CATEGORIES = 5;

/** Reads one of a model's inputs as it was read for training, batch after batch. */
export class InputReader {
  private readonly spelling: Spelling;
  private unseen?: Misfits;
  private infinities?: Misfits;
  /** Training's decimal mark, once the column has shown that it now has the other. */
  private droppedMark?: DecimalMark;
  /** Training's decimal mark, once nothing else has decided how a number was read. */
  private assumedMark?: DecimalMark;

  constructor(
    private readonly input: Input,
    private readonly options: ReadOptions = {},
  ) {
    const { spelling = {} } = input;
    this.spelling = {
      ...spelling,
      decimal: options.decimal ?? spelling.decimal,
      dateOrder: options.dateFormat === undefined ? spelling.dateOrder : dateOrderOf(options.dateFormat),
      missing: [...(spelling.missing ?? []), ...(options.missing?.map(cleanWord) ?? [])],
    };
  }

  /** Where one column has changed its decimal mark since training, another cannot be assumed to have kept it. */
  static refuseMixedMarks(readers: readonly InputReader[]): void {
    const dropped = new Set(readers.map(({ droppedMark }) => droppedMark));
    for (const reader of readers) {
      if (reader.assumedMark && dropped.has(reader.assumedMark)) reader.refuseDoubtful(reader.assumedMark);
    }
  }

  /** It overwrites the raw column's values. */
  read(raw: RawColumn, rowCount: number, earlierRows = 0): FeatureColumn {
    const { levels, type } = this.input;
    const values = levels
      ? this.readCodes(raw, rowCount, earlierRows, levels)
      : this.readValues(raw, rowCount, earlierRows, type as NumberColumn['type']);
    return { values, levelCount: levels?.length ?? 0 };
  }

  get findings(): Finding[] {
    const { unseen, infinities, input } = this;
    const findings = infinities ? [infinityFinding(input.name, infinities)] : [];
    if (unseen) {
      const examples = [...unseen.texts].slice(0, SHOWN_CATEGORIES).map(quoted).join(', ');
      const message = `A category that training never saw counts as missing: ${counted(unseen.count, 'row')}, with ${examples}.`;
      findings.push({ code: 'unseen_category', message, column: input.name });
    }
    return findings;
  }

  private readCodes(
    raw: RawColumn,
    rowCount: number,
    earlierRows: number,
    levels: readonly string[],
  ): Float64Array {
    const { kinds, words } = raw;
    const values = raw.values.subarray(0, rowCount);
    const codes = words.map((word) =>
      this.spelling.missing?.includes(word)
        ? NaN
        : (matchLevel(word, levels, this.spelling) ?? (looksMissing(word) ? NaN : undefined)),
    );
    for (let row = 0; row < rowCount; row++) {
      const code = kinds[row] === WORD ? codes[values[row]] : NaN;
      if (code === undefined) this.unseen = noteMisfit(this.unseen, earlierRows + row, raw.text(row));
      values[row] = code ?? NaN;
    }
    return values;
  }

  private readValues(
    raw: RawColumn,
    rowCount: number,
    earlierRows: number,
    type: NumberColumn['type'],
  ): Float64Array {
    if (type === 'number' && !this.options.decimal) this.refuseOtherDecimal(raw, rowCount);
    const { values, strays, infinities } = readValues(raw, rowCount, type, this.spelling);
    if (strays) {
      const expected =
        type === 'number'
          ? 'a number'
          : 'a date in a known order (write it as 2021-04-03, or pass dateFormat)';
      throw new InputError(
        `Row ${earlierRows + strays.firstRow + 1} has ${quoted([...strays.texts][0])} in column ` +
          `${quoted(this.input.name)}, where the model needs ${expected}. Correct it, or leave it empty.`,
      );
    }
    if (infinities) {
      this.infinities ??= { ...infinities, count: 0, firstRow: earlierRows + infinities.firstRow };
      this.infinities.count += infinities.count;
    }
    return values;
  }

  /** Other rows never change how a number is read. They can only show that it must not be guessed. */
  private refuseOtherDecimal(raw: RawColumn, rowCount: number): void {
    const { decimal = '.', grouped, missing } = this.spelling;
    const other = otherMark(decimal);
    const survey = surveyColumn(raw, rowCount, missing);
    const evident = evidentDecimal(survey);
    const isInDoubt =
      evident === other
        ? survey.doubtful[other] + survey.doubtful[decimal] > 0
        : survey.doubtful[other] > 0 && !grouped && evident !== decimal;
    if (isInDoubt) this.refuseDoubtful(survey.doubtful[other] ? other : decimal);
    if (evident === other) this.droppedMark = decimal;
    if (!evident && survey.doubtful[other] + survey.doubtful[decimal] > 0) this.assumedMark = decimal;
  }

  private refuseDoubtful(mark: DecimalMark): never {
    throw new InputError(
      `Column ${quoted(this.input.name)} has numbers such as 1${mark}234, which could be ` +
        'read two ways and are not written as in training. Pass decimal with a file, or send JSON numbers.',
    );
  }
}
