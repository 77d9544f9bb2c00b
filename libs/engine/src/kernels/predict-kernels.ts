import { base64 } from './generated/predict.js';
import { compileKernels, Workspace } from './workspace.js';

/** See assembly/predict. Every array is given by its `byteOffset`. */
export interface PredictKernels {
  binNumbers(values: number, rows: number, thresholds: number, lane: number, blockBytes: number): void;
  binCategories(values: number, rows: number, firstCode: number, lane: number, blockBytes: number): void;
  runProgram(
    first: number,
    end: number,
    leafValues: number,
    blocks: number,
    blockCount: number,
    blockBytes: number,
  ): void;
  packTree(
    feature: number,
    kind: number,
    threshold: number,
    left: number,
    count: number,
    columnBytes: number,
    sets: number,
    nodes: number,
  ): void;
  findLeaves(root: number, codes: number, values: number, rows: number, leaves: number): void;
  enterRow(asked: number, count: number, row: number): void;
  descendVariants(roots: number, count: number, steps: number): void;
  prepareEdges(splits: number, splitCount: number, shares: number, points: number, edges: number): void;
  explainRows(
    splits: number,
    splitCount: number,
    edges: number,
    values: number,
    wentLeft: number,
    scales: number,
    rows: number,
    cases: number,
    products: number,
    out: number,
    players: number,
  ): void;
}

let workspace: Workspace<PredictKernels> | undefined;

/** This thread's workspace for prediction. Allocate only inside `scoped`. */
export function predictWorkspace(): Workspace<PredictKernels> {
  return (workspace ??= new Workspace<PredictKernels>(compileKernels(base64)));
}
