import { modelJson } from '#engine/model/format/write-json.js';
import { randomModel } from '#engine/model/testing/random-model.js';
import { loadModel } from './load-model.js';

const { model } = randomModel(1);
const bytes = new TextEncoder().encode([...modelJson(model)].join(''));
const row = { height: 0.5, count: 2, when: '2021-04-03T12:00:00Z', colour: 'red', city: 'city 3', years: 1 };

describe('loadModel', () => {
  it('reads bytes and streams alike', async () => {
    const [whole, streamed] = await Promise.all([loadModel(bytes), loadModel(new Blob([bytes]).stream())]);
    expect(whole).toMatchObject({ target: 'outcome', classes: ['no', 'yes'] });
    expect(streamed.predict([row])).toEqual(whole.predict([row]));
  });

  it('takes a Date for its ISO text', async () => {
    const { predict } = await loadModel(bytes);
    expect(predict([{ ...row, when: new Date(row.when) }])).toEqual(predict([row]));
    expect(predict([{ ...row, when: null }])).not.toEqual(predict([row]));
  });

  it('refuses what the service refuses', async () => {
    const { predict } = await loadModel(bytes);
    expect(() => predict([{ height: 1 }])).toThrow(/"count"/);
    expect(() => predict([row], { interval: 90 })).toThrow(/interval/);
  });
});
