import { predictWorkspace } from '../../kernels/predict-kernels.js';
import type { FeatureTable } from '../../table/features.js';
import { BLOCK_ROWS, RANKS_PER_LANE } from './lanes.js';
import { STEP_BYTES } from './program.js';
import type { Program } from './program.js';

/** The blocks in hand stay in the processor's cache between binning and scanning. */
const BATCH_BYTES = 512 * 1024;

/** For each of the ascending `stops`, the weighted leaf values of that many rounds, as [rows × scores]. */
export function scanRounds(
  program: Program,
  features: FeatureTable,
  stops: readonly number[],
  scores: number,
): Float64Array[] {
  const { blockBytes, roundStarts } = program;
  const workspace = predictWorkspace();
  const staged = stops.map(() => new Float64Array(features.rowCount * scores));
  const batchRows = Math.ceil(BATCH_BYTES / blockBytes) * BLOCK_ROWS;
  workspace.scoped(() => {
    const steps = workspace.allocate(Int32Array, program.steps.length);
    const leafValues = workspace.allocate(Float64Array, program.leafValues.length);
    steps.set(program.steps);
    leafValues.set(program.leafValues);
    const stepOf = (round: number): number => steps.byteOffset + roundStarts[round] * STEP_BYTES;
    for (let first = 0; first < features.rowCount; first += batchRows) {
      workspace.scoped(() => {
        const rows = Math.min(batchRows, features.rowCount - first);
        const count = Math.ceil(rows / BLOCK_ROWS);
        const blocks = workspace.allocate(Float64Array, (count * blockBytes) / 8);
        fillLanes(program, features, first, rows, blocks.byteOffset);
        stops.forEach((stop, stage) => {
          const from = stepOf(stage === 0 ? 0 : stops[stage - 1]);
          workspace.kernels.runProgram(
            from,
            stepOf(stop),
            leafValues.byteOffset,
            blocks.byteOffset,
            count,
            blockBytes,
          );
          readSums(
            blocks,
            blockBytes / 8,
            scores,
            staged[stage].subarray(first * scores, (first + rows) * scores),
          );
        });
      });
    }
  });
  return staged;
}

function fillLanes(
  program: Program,
  features: FeatureTable,
  first: number,
  rows: number,
  blocks: number,
): void {
  const workspace = predictWorkspace();
  const { kernels } = workspace;
  const values = workspace.allocate(Float64Array, rows);
  const thresholds = workspace.allocate(Float64Array, RANKS_PER_LANE);
  program.pairs.forEach((pair, index) => {
    const lane = blocks + program.pairsStart + 2 * index * BLOCK_ROWS;
    values.set(features.columns[pair.feature].values.subarray(first, first + rows));
    if ('thresholds' in pair) {
      thresholds.set(pair.thresholds);
      kernels.binNumbers(values.byteOffset, rows, thresholds.byteOffset, lane, program.blockBytes);
    } else {
      kernels.binCategories(values.byteOffset, rows, pair.firstCode, lane, program.blockBytes);
    }
  });
}

function readSums(blocks: Float64Array, blockLength: number, scores: number, sums: Float64Array): void {
  for (let row = 0; row * scores < sums.length; row++) {
    const cell = Math.floor(row / BLOCK_ROWS) * blockLength + (row % BLOCK_ROWS);
    for (let k = 0; k < scores; k++) sums[row * scores + k] = blocks[cell + k * BLOCK_ROWS];
  }
}
