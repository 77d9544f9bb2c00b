import type { StrategyName } from '#engine/tune/request/tuning.js';
import type { VNode } from 'preact';
import { useAlgorithms } from '../api/jobs.js';
import { Card } from '../ui/card.js';
import { Checkbox, NumberField, SelectField } from '../ui/fields.js';
import { Loaded } from '../ui/states.js';
import type { DraftProps } from './draft.js';
import { SpaceList } from './space-list.js';

const STRATEGIES: Record<StrategyName, string> = {
  grid: 'Every combination',
  random: 'Random draws',
  halving: 'Successive halving',
  bayes: 'Bayesian search',
  auto: 'Automatic',
};

const FIRST_GRID = [{ algorithm: 'boosting', params: { max_depth: [2, 4, 6], learning_rate: [0.05, 0.1] } }];

function Choice(props: { title: string; text: string; checked: boolean; onChoose: () => void }): VNode {
  return (
    <label class="choice">
      <input type="radio" name="search" checked={props.checked} onChange={props.onChoose} />
      <span>
        <strong>{props.title}</strong>
        <br />
        <span class="muted small">{props.text}</span>
      </span>
    </label>
  );
}

export function SearchSection({ draft, resolved, change }: DraftProps): VNode {
  const algorithms = useAlgorithms();
  const { models, search } = draft;
  const changeSearch = (changes: typeof search): void => change({ search: { ...search, ...changes } });
  return (
    <Card title="What to try">
      <div class="choices">
        <Choice
          title="Let Coppice choose"
          text="The best model that can be had in the time."
          checked={!models}
          onChoose={() => change({ models: undefined, search: undefined })}
        />
        <Choice
          title="Build a grid"
          text="Your own algorithms and settings."
          checked={Boolean(models)}
          onChoose={() => change({ models: FIRST_GRID, search: undefined })}
        />
      </div>
      {models && (
        <Loaded query={algorithms}>
          {(all) => (
            <SpaceList
              algorithms={all}
              task={draft.task ?? resolved?.task}
              spaces={models}
              onChange={(spaces) => change({ models: spaces })}
            />
          )}
        </Loaded>
      )}
      <div class="fields">
        {models && (
          <SelectField
            label="Search"
            options={Object.keys(STRATEGIES)}
            describe={(name) => STRATEGIES[name as StrategyName]}
            value={search?.strategy ?? 'grid'}
            onChange={(strategy) => changeSearch({ strategy: strategy as StrategyName })}
          />
        )}
        <NumberField
          label="Time limit, in seconds"
          placeholder={String(resolved?.search?.timeLimitSeconds ?? 'None')}
          value={search?.timeLimitSeconds}
          onChange={(timeLimitSeconds) => changeSearch({ timeLimitSeconds })}
        />
        <NumberField
          label="Most trials"
          placeholder={String(resolved?.search?.maxTrials ?? 'No limit')}
          value={search?.maxTrials}
          onChange={(maxTrials) => changeSearch({ maxTrials })}
        />
      </div>
      <Checkbox
        label="Blend the best trials. A blend is more accurate, and harder to read."
        checked={search?.ensemble ?? resolved?.search?.ensemble ?? !models}
        onChange={(ensemble) => changeSearch({ ensemble })}
      />
      <Checkbox
        label="Prefer the simplest model that is about as good as the best."
        checked={search?.select === 'simplest'}
        onChange={(simplest) => changeSearch({ select: simplest ? 'simplest' : undefined })}
      />
    </Card>
  );
}
