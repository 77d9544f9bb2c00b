// The few messages of onnx.proto that the export needs, with their field numbers.
import { integerField, integersField, nestedField, stringField, stringsField } from './wire.js';
import type { Encoded } from './wire.js';

export const DataType = { float: 1, int64: 7, string: 8, double: 11 } as const;
export type DataTypeName = keyof typeof DataType;

export type TensorValues = Float64Array | BigInt64Array | readonly string[];
export type Attribute = number | Int32Array | readonly string[] | { readonly tensor: TensorValues };

export interface NodeDescription {
  readonly operator: string;
  readonly inputs: readonly string[];
  readonly output: string;
  readonly attributes: Readonly<Record<string, Attribute>>;
}

const MODEL = { irVersion: 1, producer: 2, graph: 7, opset: 8, metadata: 14 };
const GRAPH = { node: 1, name: 2, initializer: 5, input: 11, output: 12 };
const NODE = { input: 1, output: 2, operator: 4, attribute: 5, domain: 7 };
const ATTRIBUTE = { name: 1, int: 3, tensor: 5, ints: 8, strings: 9, type: 20 };
const ATTRIBUTE_TYPE = { int: 2, tensor: 4, ints: 7, strings: 8 };
const TENSOR = { dims: 1, dataType: 2, strings: 6, name: 8, raw: 9 };
const VALUE_INFO = { name: 1, type: 2 };
const TYPE = { tensor: 1, element: 1, shape: 2, dimension: 1, size: 1, symbol: 2 };
const ENTRY = { key: 1, value: 2 };

const IR_VERSION = 9;
const ML_DOMAIN = 'ai.onnx.ml';
/** Version 4 of the ML operators is the first whose LabelEncoder takes doubles. */
const OPSETS = { '': 19, [ML_DOMAIN]: 4 };
const ML_OPERATORS = ['LabelEncoder', 'TreeEnsembleRegressor'];

function tensor(values: TensorValues, shape: readonly number[]): Encoded {
  const dims = shape.flatMap((size) => integerField(TENSOR.dims, size));
  if (!ArrayBuffer.isView(values)) {
    return [
      ...dims,
      ...integerField(TENSOR.dataType, DataType.string),
      ...stringsField(TENSOR.strings, values),
    ];
  }
  const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  const type = values instanceof Float64Array ? DataType.double : DataType.int64;
  return [...dims, ...integerField(TENSOR.dataType, type), ...nestedField(TENSOR.raw, [bytes])];
}

function attributeValue(value: Attribute): [type: number, encoded: Encoded] {
  if (typeof value === 'number') return [ATTRIBUTE_TYPE.int, integerField(ATTRIBUTE.int, value)];
  if (value instanceof Int32Array) return [ATTRIBUTE_TYPE.ints, integersField(ATTRIBUTE.ints, value)];
  if (!('tensor' in value)) return [ATTRIBUTE_TYPE.strings, stringsField(ATTRIBUTE.strings, value)];
  return [ATTRIBUTE_TYPE.tensor, nestedField(ATTRIBUTE.tensor, tensor(value.tensor, [value.tensor.length]))];
}

export function graphNode({ operator, inputs, output, attributes }: NodeDescription): Encoded {
  return nestedField(
    GRAPH.node,
    stringsField(NODE.input, inputs),
    stringField(NODE.output, output),
    stringField(NODE.operator, operator),
    stringField(NODE.domain, ML_OPERATORS.includes(operator) ? ML_DOMAIN : ''),
    ...Object.entries(attributes).map(([name, value]) => {
      const [type, encoded] = attributeValue(value);
      return nestedField(
        NODE.attribute,
        stringField(ATTRIBUTE.name, name),
        integerField(ATTRIBUTE.type, type),
        encoded,
      );
    }),
  );
}

export function graphInitializer(name: string, values: TensorValues, shape: readonly number[]): Encoded {
  return nestedField(GRAPH.initializer, stringField(TENSOR.name, name), tensor(values, shape));
}

/** An input or output of shape [N, width]. */
export function graphPort(
  side: 'input' | 'output',
  name: string,
  type: DataTypeName,
  width: number,
): Encoded {
  const shape = nestedField(
    TYPE.shape,
    nestedField(TYPE.dimension, stringField(TYPE.symbol, 'N')),
    nestedField(TYPE.dimension, integerField(TYPE.size, width)),
  );
  return nestedField(
    GRAPH[side],
    stringField(VALUE_INFO.name, name),
    nestedField(VALUE_INFO.type, nestedField(TYPE.tensor, integerField(TYPE.element, DataType[type]), shape)),
  );
}

export function modelMessage(graph: Encoded, metadata: Readonly<Record<string, string>>): Encoded {
  return [
    integerField(MODEL.irVersion, IR_VERSION),
    stringField(MODEL.producer, 'Coppice'),
    nestedField(MODEL.graph, stringField(GRAPH.name, 'model'), graph),
    ...Object.entries(OPSETS).map(([domain, version]) =>
      nestedField(MODEL.opset, stringField(ENTRY.key, domain), integerField(ENTRY.value, version)),
    ),
    ...Object.entries(metadata).map(([key, value]) =>
      nestedField(MODEL.metadata, stringField(ENTRY.key, key), stringField(ENTRY.value, value)),
    ),
  ].flat();
}
