import type { DerivedFeature } from '../../model/features.js';
import type { Feature } from '../../model/model.js';
import { crossSteps } from '../cross-steps.js';
import { datePart, PAIR_OPERATORS, projection } from '../formulas.js';
import type { Graph, Tensor } from './graph.js';

/** A feature's doubles [N, 1], by its index. Only those that are asked for enter the graph. */
export type FeatureTensors = (index: number) => Tensor;

export function featureTensors(
  graph: Graph,
  features: readonly Feature[],
  inputs: readonly Tensor[],
): FeatureTensors {
  const made: Tensor[] = [];
  const tensorOf: FeatureTensors = (index) => {
    const feature = features[index];
    if (feature.kind === 'input') return inputs[feature.input];
    return (made[index] ??= finiteOrMissing(graph, derive(graph, feature, feature.of.map(tensorOf))));
  };
  return tensorOf;
}

export function finiteOrMissing(graph: Graph, value: Tensor): Tensor {
  return graph.node('Where', [graph.node('IsInf', [value]), NaN, value]);
}

function derive(graph: Graph, feature: DerivedFeature, operands: readonly Tensor[]): Tensor {
  const [first, second] = operands;
  switch (feature.kind) {
    case 'datePart':
      return datePart(graph, first, feature.part);
    case 'projection':
      return projection(graph, operands, feature.coefficients);
    case 'floor':
      return graph.floor(graph.apply(first, '/', feature.step));
    case 'clip':
      return graph.ifMissing(first, feature.missing, graph.node('Clip', [first, feature.low, feature.high]));
    case 'cross':
      return cross(graph, operands, feature.keys);
    case 'lookup':
      return graph.lookUp(first, feature.values, [feature.missing]);
    default:
      return graph.apply(first, PAIR_OPERATORS[feature.kind], second);
  }
}

function cross(graph: Graph, operands: readonly Tensor[], keys: Float64Array): Tensor {
  const { steps, codes } = crossSteps(keys, operands.length);
  let state: Tensor | undefined;
  for (const [step, { values, pairs }] of steps.entries()) {
    const index = graph.placeAmong(operands[step], values);
    const pair = state ? graph.apply(graph.apply(state, '*', values.length), '+', index) : index;
    state = graph.placeAmong(pair, pairs);
  }
  return graph.lookUp(state as Tensor, codes, [NaN]);
}
