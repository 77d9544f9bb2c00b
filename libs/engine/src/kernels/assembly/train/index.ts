// What kernels/train.ts sees: functions, and the globals that it binds to arrays and settings.
export { columns, minLeafRows, randomThresholds, rows, targets, weights } from './table';
export {
  drawShare,
  drawWithReplacement,
  featureCount,
  featureOrder,
  featuresPerSplit,
  featureSwaps,
} from './random';
export { found } from './found';
export { digitStarts, entries, sortAsFloats, spareEntries } from './sort';
export { copyRows, goesRight, listDrawnRows, partition, resetRows, spareRows } from './partition';

export { listBits, partitionBits } from './row-bits';

export { classCount, classPlaces, classWeights, criterion, nodeValue, pairs } from './node';
export { items, nodeCodes, tallies, tallyMarks, tallySize } from './items';
export { classScratch } from './scan-items';
export { higherRows, leftDeviations, lowerRows, rightDeviations } from './scan-medians';
export { arranged, examineNode, exhaustiveLevels, levelCodes, levelStarts } from './impurity-split';

export { fillRecords, listUncommon, panels, recordBytes } from './panel';
export { chunkCells, chunkPlaces, combineHistograms, fillHistogram, gradients } from './histogram';
export { scores } from './scan-cells';
export { blockSums, siftedCells, siftedStarts } from './sift-cells';
export {
  l2,
  levelSmoothing,
  minHessian,
  orderedCells,
  orderedCodes,
  searchPanels,
  startSearch,
} from './gradient-split';
export {
  fillGradients,
  fillProbabilities,
  isWeighted,
  loss,
  meanLoss,
  outputCount,
  outputStride,
  probabilities,
  rawScores,
} from './losses';
export { listResiduals, weightedQuantile } from './quantile';
export { addToScores, measureGradients, sumGradients, sumSquares } from './leaves';

export { addToRows, addToSlots } from './products';
