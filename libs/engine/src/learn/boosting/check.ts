import { InputError, unknownName } from '../../table/input-error.js';
import { checkClassWeight } from '../grow/training-rows.js';
import type { TrainingData } from '../learner.js';
import type { BoostingParams } from '../tree-params.js';

export function checkBoostingParams(params: BoostingParams, data: TrainingData): void {
  checkLoss(params, data);
  checkClassWeight(params.class_weight, data);
  for (const [name, direction] of Object.entries(params.monotonic_cst ?? {})) {
    const feature = data.featureNames.indexOf(name);
    if (feature < 0) throw unknownName('feature', name, data.featureNames, '/monotonic_cst');
    if (direction === 0) continue;
    if (data.features.columns[feature].levelCount > 0) {
      throw new InputError(
        `monotonic_cst names "${name}", a category, whose values have no order.`,
        '/monotonic_cst',
      );
    }
    if (data.target.classCount > 2) {
      throw new InputError(
        'monotonic_cst needs a number or two classes to predict: more classes have no direction.',
        '/monotonic_cst',
      );
    }
  }
}

function checkLoss({ loss }: BoostingParams, { target }: TrainingData): void {
  const refuse = (reason: string): never => {
    throw new InputError(`The loss "${loss}" ${reason}.`, '/loss');
  };
  const isForCounts = loss === 'poisson' || loss === 'tweedie';
  if (target.classCount > 0 && loss !== 'log_loss') refuse('is for numbers. For classes, use log_loss');
  if (target.classCount === 0 && loss === 'log_loss')
    refuse('is for classes. For numbers, try squared_error');
  if (target.exposure && !isForCounts)
    refuse('does not go with exposure, which implies counts. Use poisson or tweedie');
  if (isForCounts && target.values.some((value) => value < 0))
    refuse('needs a target that is never negative');
  if (loss === 'gamma' && target.values.some((value) => value <= 0))
    refuse('needs a target above 0. With zeros, use tweedie');
}
