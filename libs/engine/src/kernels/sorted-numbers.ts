import { sortScratch, withTrainWorkspace } from './train.js';

/** A sorted copy, NaN last. A radix sort on floats does nearly all of it, several times faster than `sort`. */
export function sortedNumbers(values: Float64Array): Float64Array {
  const sorted = withTrainWorkspace((workspace) => {
    const [source, target] = [0, 1].map(() => workspace.allocate(Float64Array, values.length));
    source.set(values);
    workspace.bind(sortScratch(workspace, values.length));
    workspace.kernels.sortAsFloats(source.byteOffset, values.length, target.byteOffset);
    return new Float64Array(target);
  });
  for (let i = 1; i < sorted.length; i++) {
    if (!(sorted[i] < sorted[i - 1])) continue;
    const float = Math.fround(sorted[i]);
    let start = i;
    while (start > 0 && Math.fround(sorted[start - 1]) === float) start--;
    while (i + 1 < sorted.length && Math.fround(sorted[i + 1]) === float) i++;
    sorted.subarray(start, i + 1).sort();
  }
  return sorted;
}
