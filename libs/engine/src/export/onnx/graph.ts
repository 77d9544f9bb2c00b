import type { Arithmetic, Operator } from '../formulas.js';
import { DataType, graphInitializer, graphNode, graphPort } from './messages.js';
import type { Attribute, DataTypeName, TensorValues } from './messages.js';
import type { Encoded } from './wire.js';

/** The name of a tensor in the graph. */
export type Tensor = string;
/** A number stands for a constant double. */
type Operand = Tensor | number;

const OPERATORS: Record<Operator, string> = { '+': 'Add', '-': 'Sub', '*': 'Mul', '/': 'Div' };

/** Collects the nodes of an ONNX graph. */
export class Graph implements Arithmetic<Tensor> {
  private readonly parts: Encoded[] = [];
  private readonly scalars = new Map<number, Tensor>();
  private readonly taken: Set<string>;
  private count = 0;

  /** @param portNames The names of the inputs and outputs, which no other tensor may have. */
  constructor(portNames: readonly string[]) {
    this.taken = new Set(portNames);
  }

  input(name: string, type: DataTypeName): Tensor {
    this.parts.push(graphPort('input', name, type, 1));
    return name;
  }

  output(name: string, type: DataTypeName, width: number, value: Tensor): void {
    this.parts.push(
      graphNode({ operator: 'Identity', inputs: [value], output: name, attributes: {} }),
      graphPort('output', name, type, width),
    );
  }

  constant(values: TensorValues, shape: readonly number[] = [values.length]): Tensor {
    const name = this.freshName('constant');
    this.parts.push(graphInitializer(name, values, shape));
    return name;
  }

  node(operator: string, operands: readonly Operand[], attributes: Record<string, Attribute> = {}): Tensor {
    const inputs = operands.map((operand) => (typeof operand === 'number' ? this.scalar(operand) : operand));
    const output = this.freshName(operator);
    this.parts.push(graphNode({ operator, inputs, output, attributes }));
    return output;
  }

  apply(left: Operand, operator: Operator, right: Operand): Tensor {
    return this.node(OPERATORS[operator], [left, right]);
  }

  floor(value: Tensor): Tensor {
    return this.node('Floor', [value]);
  }

  cast(value: Operand, type: DataTypeName): Tensor {
    return this.node('Cast', [value], { to: DataType[type] });
  }

  ifMissing(value: Tensor, instead: Operand, otherwise: Operand = value): Tensor {
    return this.node('Where', [this.node('IsNaN', [value]), instead, otherwise]);
  }

  /** Each value's place among `keys`, as a double; NaN for any other. */
  placeAmong(value: Tensor, keys: Float64Array | readonly string[]): Tensor {
    // A LabelEncoder needs a key, and no place is ever NaN.
    if (keys.length === 0) return this.encode(value, Array.isArray(keys) ? [''] : Float64Array.of(0), [NaN]);
    return this.encode(value, keys, [...keys.keys()]);
  }

  /** [N, width]: the row of `table` [levels × width] for each code [N, 1], or `missing` [width]. */
  lookUp(codes: Tensor, table: Float64Array, missing: ArrayLike<number>): Tensor {
    const rows = new Float64Array(table.length + missing.length);
    rows.set(table);
    rows.set(missing, table.length);
    const levels = table.length / missing.length;
    const places = this.cast(this.ifMissing(codes, levels), 'int64');
    return this.node('GatherND', [this.constant(rows, [levels + 1, missing.length]), places]);
  }

  encoded(): Encoded {
    return this.parts.flat();
  }

  private encode(value: Tensor, keys: Float64Array | readonly string[], places: readonly number[]): Tensor {
    return this.node('LabelEncoder', [value], {
      keys_tensor: { tensor: keys },
      values_tensor: { tensor: Float64Array.from(places) },
      default_tensor: { tensor: Float64Array.of(NaN) },
    });
  }

  private scalar(value: number): Tensor {
    const name = this.scalars.get(value) ?? this.constant(Float64Array.of(value), []);
    this.scalars.set(value, name);
    return name;
  }

  private freshName(stem: string): Tensor {
    const name = `${stem}_${this.count++}`;
    return this.taken.has(name) ? this.freshName(stem) : name;
  }
}
