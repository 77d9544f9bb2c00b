import type { LinearTerm, Link, Member } from '../../model/member.js';
import { treeCount } from '../../model/trees.js';
import type { FeatureTensors } from './features.js';
import type { Graph, Tensor } from './graph.js';
import { treeScores } from './trees.js';

export interface MemberInputs {
  readonly featureOf: FeatureTensors;
  readonly levelCounts: readonly number[];
  /** [N, 1]. It gives a constant its rows. */
  readonly zeros: Tensor;
}

/** [N, prediction width] */
export function memberPrediction(graph: Graph, member: Member, inputs: MemberInputs): Tensor {
  const { featureOf, levelCounts, zeros } = inputs;
  let raw = graph.apply(zeros, '+', graph.constant(member.base));
  if (member.kind === 'linear') {
    for (const term of member.terms) {
      raw = graph.apply(
        raw,
        '+',
        termEffect(graph, term, featureOf(term.feature), levelCounts[term.feature] > 0),
      );
    }
  } else if (treeCount(member.trees) > 0) {
    raw = graph.apply(raw, '+', treeScores(graph, member, featureOf, zeros));
  }
  return applyLink(graph, member.link, raw, zeros);
}

function termEffect(graph: Graph, term: LinearTerm, value: Tensor, isCategory: boolean): Tensor {
  if (isCategory) return graph.lookUp(value, term.coefficients, term.missing);
  const effect = graph.apply(graph.constant(term.coefficients), '*', graph.apply(value, '-', term.center));
  return graph.ifMissing(value, graph.constant(term.missing), effect);
}

function applyLink(graph: Graph, link: Link, raw: Tensor, zeros: Tensor): Tensor {
  switch (link) {
    case 'identity':
      return raw;
    case 'log':
      return graph.node('Exp', [raw]);
    case 'logit':
      return graph.node('Softmax', [graph.node('Concat', [zeros, raw], { axis: 1 })]);
    case 'softmax':
      return graph.node('Softmax', [raw]);
  }
}
