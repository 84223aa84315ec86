import { RequestMethod } from '@nestjs/common';
import { METHOD_METADATA, PATH_METADATA } from '@nestjs/common/constants.js';
import { REST_CONTROLLERS } from '../rest/controllers.js';
import { OPERATION, type OperationSpec } from '../rest/operation.js';

export interface Route extends OperationSpec {
  id: string;
  tag: string;
  method: string;
  /** In OpenAPI's form: `/api/v1/memories/{id}`. */
  path: string;
}

/** Every REST route, read from the controllers' decorators. */
export const restRoutes = (): Route[] =>
  REST_CONTROLLERS.flatMap((controller) =>
    Object.entries(Object.getOwnPropertyDescriptors(controller.prototype)).flatMap(([id, { value }]) => {
      const spec: OperationSpec | undefined = Reflect.getMetadata(OPERATION, controller.prototype, id);
      if (!spec) return [];
      const path = `/${Reflect.getMetadata(PATH_METADATA, controller)}/${Reflect.getMetadata(PATH_METADATA, value)}`;
      return {
        ...spec,
        id,
        tag: controller.name.replace(/Controller$/, ''),
        method: String(RequestMethod[Reflect.getMetadata(METHOD_METADATA, value)]).toLowerCase(),
        path: path.replace(/:(\w+)/g, '{$1}'),
      };
    }),
  );
