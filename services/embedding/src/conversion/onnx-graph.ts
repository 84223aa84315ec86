import protobuf from 'protobufjs';

// The fields of the ONNX format that an encoder needs, under their numbers in the specification.
const SCHEMA = `
  syntax = "proto2";
  message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated Opset opsets = 8; }
  message Opset { optional string domain = 1; optional int64 version = 2; }
  message Graph {
    repeated Node nodes = 1; optional string name = 2; repeated Tensor constants = 5;
    repeated Port inputs = 11; repeated Port outputs = 12;
  }
  message Node {
    repeated string inputs = 1; repeated string outputs = 2; optional string operator = 4;
    repeated Attribute attributes = 5; optional string domain = 7;
  }
  message Attribute { optional string name = 1; optional float f = 2; optional int64 i = 3; optional int32 type = 20; }
  message Tensor { repeated int64 shape = 1; optional int32 type = 2; optional string name = 8; optional bytes data = 9; }
  message Port { optional string name = 1; optional Type type = 2; }
  message Type { optional TensorType tensor = 1; }
  message TensorType { optional int32 element = 1; optional Shape shape = 2; }
  message Shape { repeated Dimension dimensions = 1; }
  message Dimension { optional string name = 2; }
`;

export const ELEMENT = { float: 1, int8: 3, int32: 6, int64: 7 } as const;
const ATTRIBUTE = { float: 1, int: 2 } as const;
const FUSED_DOMAIN = 'com.microsoft';

type Values = Float32Array | Int8Array | BigInt64Array;
type Attributes = Record<string, number | { float: number }>;

const elementOf = (values: Values): number => {
  if (values instanceof Float32Array) return ELEMENT.float;
  return values instanceof Int8Array ? ELEMENT.int8 : ELEMENT.int64;
};

const port = (name: string, element: number, dimensions: string[]) => ({
  name,
  type: { tensor: { element, shape: { dimensions: dimensions.map((name) => ({ name })) } } },
});

/** Builds an ONNX model. Each method returns the name of the value that it adds. */
export class OnnxGraph {
  private readonly nodes: object[] = [];
  private readonly constants: object[] = [];
  private readonly inputs: object[] = [];
  private readonly outputs: object[] = [];

  tokenInput(name: string): string {
    this.inputs.push(port(name, ELEMENT.int64, ['batch', 'tokens']));
    return name;
  }

  output(name: string, value: string, dimensions: string[]): void {
    this.nodes.push({ operator: 'Identity', inputs: [value], outputs: [name] });
    this.outputs.push(port(name, ELEMENT.float, dimensions));
  }

  constant(values: Values, shape: number[] = [values.length]): string {
    const name = `constant${this.constants.length}`;
    const data = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    this.constants.push({ name, shape, type: elementOf(values), data });
    return name;
  }

  integer(value: number, shape: number[] = []): string {
    return this.constant(BigInt64Array.of(BigInt(value)), shape);
  }

  standard(operator: string, inputs: string[], attributes: Attributes = {}): string {
    return this.node('', operator, inputs, attributes);
  }

  /** One of onnxruntime's own operators, which do in one pass what takes several standard ones. */
  fused(operator: string, inputs: string[], attributes: Attributes = {}): string {
    return this.node(FUSED_DOMAIN, operator, inputs, attributes);
  }

  encode(): Uint8Array {
    const { nodes, constants, inputs, outputs } = this;
    const opsets = [
      { domain: '', version: 17 },
      { domain: FUSED_DOMAIN, version: 1 },
    ];
    const graph = { name: 'encoder', nodes, constants, inputs, outputs };
    return protobuf.parse(SCHEMA).root.lookupType('Model').encode({ irVersion: 8, opsets, graph }).finish();
  }

  private node(domain: string, operator: string, inputs: string[], given: Attributes): string {
    const output = `value${this.nodes.length}`;
    const attributes = Object.entries(given).map(([name, value]) =>
      typeof value === 'number'
        ? { name, type: ATTRIBUTE.int, i: value }
        : { name, type: ATTRIBUTE.float, f: value.float },
    );
    this.nodes.push({ domain, operator, inputs, outputs: [output], attributes });
    return output;
  }
}
