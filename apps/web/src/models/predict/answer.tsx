import { rowContributionsChart } from '#charts/contributions.js';
import { formatNumber, formatPercent } from '#charts/format.js';
import type { PredictReply } from '#client/types.js';
import type { Model } from '#contracts/models.js';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Card } from '../../ui/card.js';
import { ChartCard } from '../../ui/chart-view.js';
import { Findings } from '../../ui/findings.js';
import { Shares } from '../shares.js';

export function Answer({ model, reply }: { model: Model; reply: PredictReply }): VNode {
  const [{ prediction, probabilities, interval, baseValue, contributions, explainedClass }] =
    reply.predictions;
  const reasons = useMemo(() => {
    if (!reply.explanation || !contributions || baseValue === undefined) return undefined;
    return rowContributionsChart(
      { baseValue, contributions },
      { ...reply.explanation, class: explainedClass },
    );
  }, [reply]);
  return (
    <>
      <Card title={`Predicted ${model.target}`}>
        <div class="answer">
          <output class={probabilities ? 'figure words' : 'figure'} aria-label="Prediction">
            {probabilities ? prediction : formatNumber(Number(prediction))}
          </output>
          {interval && reply.interval && (
            <p class="muted">
              About {formatPercent(reply.interval.level)} of actual values fall in such a range:{' '}
              {interval.map((end) => formatNumber(end)).join(' to ')}.
            </p>
          )}
        </div>
        {probabilities && <Shares shares={Object.entries(probabilities)} />}
        <Findings findings={reply.findings} />
      </Card>
      {reasons && <ChartCard chart={reasons} />}
    </>
  );
}
