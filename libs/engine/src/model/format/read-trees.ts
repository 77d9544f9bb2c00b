import { z } from 'zod';
import { LEAF, SplitKind } from '../trees.js';
import type { Trees } from '../trees.js';
import { damaged, ensure, parseAt, parseJsonAt } from './damage.js';
import { nodeSchema } from './json-schema.js';
import type { NodeJson } from './json-schema.js';

const nodesSchema = z.array(nodeSchema);

/** Gathers one member's trees from their JSON nodes. */
export class TreesReader {
  private readonly starts = [0];
  private readonly setStarts = [0];
  private readonly columns = {
    feature: new GrowingArray(Int32Array),
    kind: new GrowingArray(Uint8Array),
    threshold: new GrowingArray(Float64Array),
    left: new GrowingArray(Int32Array),
    samples: new GrowingArray(Uint32Array),
    weight: new GrowingArray(Float64Array),
    impurity: new GrowingArray(Float64Array),
    value: new GrowingArray(Float64Array),
    setCodes: new GrowingArray(Int32Array),
  };
  private width?: number;
  private nodes: NodeJson[] = [];

  /** @param list Which of the document's lists of trees this is. */
  constructor(private readonly list: number) {}

  addNodes(text: string): void {
    const placeOf = (path: string): string => {
      const [, item, ...field] = path.split('/');
      return [this.placeOf(this.nodes.length + Number(item)), ...field].join(', ');
    };
    for (const node of parseAt(placeOf, nodesSchema, parseJsonAt(this.place, `[${text}]`)))
      this.nodes.push(node);
  }

  endTree(): void {
    ensure(this.nodes.length > 0, this.place, 'it has no nodes');
    const { order, lefts } = this.arrange();
    order.forEach((given, place) => this.append(given, lefts[place]));
    this.starts.push(this.columns.feature.length);
    this.nodes = [];
  }

  finish(): Trees {
    const { feature, kind, threshold, left, samples, weight, impurity, value, setCodes } = this.columns;
    return {
      starts: Int32Array.from(this.starts),
      feature: feature.view(),
      kind: kind.view(),
      threshold: threshold.view(),
      left: left.view(),
      samples: samples.view(),
      weight: weight.view(),
      impurity: impurity.view(),
      width: this.width ?? 1,
      value: value.view(),
      setStarts: Int32Array.from(this.setStarts),
      setCodes: setCodes.view(),
    };
  }

  private get place(): string {
    return `tree ${this.starts.length - 1}${this.list > 0 ? ` of member ${this.list}` : ''}`;
  }

  private placeOf(given: number): string {
    return `${this.place}, node ${this.nodes.at(given)?.id ?? given}`;
  }

  /** Siblings side by side and after their parent, without the nodes that an edit cut off. */
  private arrange(): { order: number[]; lefts: number[] } {
    const { nodes } = this;
    const places = new Map(nodes.map(({ id }, given) => [id ?? given, given]));
    ensure(places.size === nodes.length, this.place, 'two nodes have the same id');
    const reached = new Uint8Array(nodes.length).fill(1, 0, 1);
    const order = [0];
    const lefts: number[] = [];
    const givenLefts = nodes.map(() => 0);
    let isArranged = true;
    for (const parent of order) {
      const isSplit = nodes[parent].feature !== undefined;
      lefts.push(isSplit ? order.length : 0);
      if (!isSplit) continue;
      const [left, right] = (['left', 'right'] as const).map((side) => {
        const id = nodes[parent][side];
        const child = places.get(id ?? -1);
        if (child === undefined)
          throw damaged(
            this.placeOf(parent),
            id === undefined
              ? `a split needs "${side}"`
              : `${side} is ${id}, which is out of range: no node has that id`,
          );
        if (reached[child]++)
          throw damaged(
            this.placeOf(parent),
            `${side} leads to node ${id} a second time, which makes a cycle or a shared branch`,
          );
        return child;
      });
      order.push(left, right);
      givenLefts[parent] = left;
      isArranged &&= left > parent && right === left + 1;
    }
    // An untouched tree keeps its node ids.
    return isArranged && order.length === nodes.length
      ? { order: [...nodes.keys()], lefts: givenLefts }
      : { order, lefts };
  }

  private append(given: number, left: number): void {
    const node = this.nodes[given];
    const values = typeof node.value === 'number' ? [node.value] : node.value;
    this.width ??= values.length;
    if (values.length !== this.width)
      throw damaged(
        this.placeOf(given),
        `it has ${values.length} values, but the nodes before it have ${this.width}`,
      );
    const [kind, threshold] =
      node.feature === undefined ? [SplitKind.NumberMissingRight, 0] : this.question(given);
    const { columns } = this;
    columns.feature.push(Math.min(node.feature ?? LEAF, 2 ** 31 - 1));
    columns.kind.push(kind);
    columns.threshold.push(threshold);
    columns.left.push(left);
    columns.samples.push(node.samples ?? 0);
    columns.weight.push(node.weight ?? (node.samples || 1));
    columns.impurity.push(node.impurity ?? 0);
    for (const value of values) columns.value.push(value);
  }

  private question(given: number): [kind: number, threshold: number] {
    const { threshold, categories, missing } = this.nodes[given];
    if (threshold !== undefined && !categories) {
      return [missing === 'left' ? SplitKind.NumberMissingLeft : SplitKind.NumberMissingRight, threshold];
    }
    if (!categories || threshold !== undefined)
      throw damaged(this.placeOf(given), 'a split needs either "threshold" or "categories"');
    if (missing === 'left')
      throw damaged(this.placeOf(given), 'a missing category always goes right; swap the sides instead');
    for (const code of new Int32Array(new Set(categories)).sort()) this.columns.setCodes.push(code);
    return [SplitKind.Category, this.setStarts.push(this.columns.setCodes.length) - 2];
  }
}

class GrowingArray<Items extends Float64Array | Int32Array | Uint32Array | Uint8Array> {
  length = 0;
  private items: Items;

  constructor(private readonly type: new (length: number) => Items) {
    this.items = new type(16);
  }

  push(item: number): void {
    if (this.length === this.items.length) {
      const larger = new this.type(2 * this.length);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = item;
  }

  view(): Items {
    return this.items.subarray(0, this.length) as Items;
  }
}
