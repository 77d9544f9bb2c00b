/** Whole numbers, largest priority first; among equals, the smallest number. */
export class Heap {
  private readonly items: number[] = [];
  private readonly priorities: number[] = [];

  get size(): number {
    return this.items.length;
  }

  get top(): number {
    return this.items[0];
  }

  get topPriority(): number {
    return this.priorities[0];
  }

  push(item: number, priority: number): void {
    let place = this.items.length;
    for (
      let parent = (place - 1) >> 1;
      place > 0 && !this.precedes(parent, item, priority);
      parent = (place - 1) >> 1
    ) {
      this.put(place, this.items[parent], this.priorities[parent]);
      place = parent;
    }
    this.put(place, item, priority);
  }

  pop(): number {
    const top = this.items[0];
    const item = this.items.pop()!;
    const priority = this.priorities.pop()!;
    const size = this.items.length;
    let place = 0;
    for (let child = 1; child < size; child = 2 * place + 1) {
      if (child + 1 < size && this.precedes(child + 1, this.items[child], this.priorities[child])) child++;
      if (!this.precedes(child, item, priority)) break;
      this.put(place, this.items[child], this.priorities[child]);
      place = child;
    }
    if (size > 0) this.put(place, item, priority);
    return top;
  }

  private precedes(place: number, item: number, priority: number): boolean {
    return (
      this.priorities[place] > priority || (this.priorities[place] === priority && this.items[place] < item)
    );
  }

  private put(place: number, item: number, priority: number): void {
    this.items[place] = item;
    this.priorities[place] = priority;
  }
}
