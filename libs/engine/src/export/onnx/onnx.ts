import type { ClassLabel, Input, Model } from '../../model/model.js';
import { LEAST_PROBABILITY } from '../../model/predict.js';
import { levelCounts } from '../../model/level-counts.js';
import { featureTensors, finiteOrMissing } from './features.js';
import { Graph } from './graph.js';
import type { Tensor } from './graph.js';
import { memberPrediction } from './members.js';
import { modelMessage } from './messages.js';
import type { DataTypeName, TensorValues } from './messages.js';
import { tooLargeForOnnx } from './trees.js';
import { byteLength } from './wire.js';
import type { Encoded } from './wire.js';

const OUTPUT_NAMES = ['prediction', 'probabilities'];

export function exportOnnx(model: Model): Encoded {
  const names = inputNames(model.inputs);
  const graph = new Graph([...names, ...OUTPUT_NAMES]);
  const inputs = model.inputs.map(({ levels }, index) =>
    levels
      ? graph.placeAmong(graph.input(names[index], 'string'), levels)
      : finiteOrMissing(graph, graph.input(names[index], 'double')),
  );
  const prediction = predictionTensor(graph, model, inputs);

  if (model.task === 'regression') {
    graph.output('prediction', 'double', 1, prediction);
  } else {
    const [type, labels] = labelTensor(model.classes);
    const chosen = graph.node('Gather', [graph.constant(labels), chooseClass(graph, model, prediction)]);
    graph.output('prediction', type, 1, chosen);
    graph.output('probabilities', 'double', model.classes.length, prediction);
  }

  const file = modelMessage(graph.encoded(), {
    target: model.target,
    classes: JSON.stringify(model.classes),
  });
  if (byteLength(file) >= 2 ** 31) throw tooLargeForOnnx();
  return file;
}

/** The columns' names, except that an input cannot be nameless or share its name with an output. */
function inputNames(inputs: readonly Input[]): string[] {
  const columns = new Set(inputs.map(({ name }) => name));
  return inputs.map(({ name }) => {
    if (name !== '' && !OUTPUT_NAMES.includes(name)) return name;
    do name += '_input';
    while (columns.has(name));
    return name;
  });
}

/** [N, prediction width] */
function predictionTensor(graph: Graph, model: Model, inputs: readonly Tensor[]): Tensor {
  const shared = {
    featureOf: featureTensors(graph, model.features, inputs),
    levelCounts: levelCounts(model),
    zeros: inputs.length > 0 ? graph.ifMissing(inputs[0], 0, 0) : graph.constant(Float64Array.of(0), [1, 1]),
  };
  const blended = model.members
    .map(({ weight, member }) => graph.apply(weight, '*', memberPrediction(graph, member, shared)))
    .reduce((sum, share) => graph.apply(sum, '+', share));

  if (model.exposure !== undefined) {
    const exposure = inputs[model.exposure];
    return graph.apply(
      blended,
      '*',
      graph.node('Where', [graph.node('Greater', [exposure, 0]), exposure, NaN]),
    );
  }
  if (!model.calibration) return blended;
  const logarithms = graph.node('Log', [graph.node('Max', [blended, LEAST_PROBABILITY])]);
  const scaled = graph.apply(model.calibration.slope, '*', logarithms);
  return graph.node('Softmax', [graph.apply(scaled, '+', graph.constant(model.calibration.intercepts))]);
}

/** [N, 1] indexes into the classes. */
function chooseClass(graph: Graph, { threshold, positiveClass = 1 }: Model, probabilities: Tensor): Tensor {
  // Trees answer in float32, so a probability that ties in the service ties here only at that precision.
  const rounded = graph.cast(probabilities, 'float');
  if (threshold === undefined) return graph.node('ArgMax', [rounded], { axis: 1 });
  const index = (value: number): Tensor => graph.constant(BigInt64Array.of(BigInt(value)));
  const positive = graph.node('Gather', [rounded, index(positiveClass)], { axis: 1 });
  const above = graph.node('Greater', [positive, graph.cast(threshold, 'float')]);
  return graph.node('Where', [above, index(positiveClass), index(1 - positiveClass)]);
}

function labelTensor(classes: readonly ClassLabel[]): [DataTypeName, TensorValues] {
  if (classes.every(Number.isSafeInteger)) return ['int64', BigInt64Array.from(classes, BigInt)];
  if (classes.every((label) => typeof label === 'number')) return ['double', Float64Array.from(classes)];
  return ['string', classes.map(String)];
}
