import { featureNames } from '../../model/feature-names.js';
import type { Model } from '../../model/model.js';
import { askedFeatures, type Trees } from '../../model/trees.js';
import { unknownName } from '../../table/input-error.js';

/**
 * Feature names as one member uses them. Each fold fits its own `mean price per city`, so a name is
 * unique only among the user's columns and the features that the member asks about.
 */
export class MemberNames {
  private readonly names: string[];
  private readonly indexes = new Map<string, number>();

  constructor(model: Model, trees: Trees) {
    const names = (this.names = featureNames(model));
    const all = [...names.keys()];
    const columns = all.filter((index) => model.features[index].kind === 'input');
    for (const index of new Set([...columns, ...askedFeatures(trees)])) {
      const plain = names[index];
      for (let copy = 2; this.indexes.has(names[index]); copy++) names[index] = `${plain} #${copy}`;
      this.indexes.set(names[index], index);
    }
    for (const index of all) if (!this.indexes.has(names[index])) this.indexes.set(names[index], index);
  }

  of(index: number): string {
    return this.names[index];
  }

  /** The member's own feature of that name, or else another member's. */
  find(name: string): number {
    const index = this.indexes.get(name);
    if (index === undefined) throw unknownName('feature', name, [...this.indexes.keys()], '/feature');
    return index;
  }
}
