import { Controller, Get } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { type Algorithm, algorithmSchema } from '#contracts/algorithms.js';
import { type Page, pageSchema } from '#contracts/common.js';
import type { Learner } from '#engine/learn/learner.js';
import { learners } from '#engine/learn/learners.js';
import { withDefaults } from '#engine/learn/params.js';
import { describeValues } from '#engine/tune/request/describe-values.js';

function presentAlgorithm({ name, description, tasks, params }: Learner): Algorithm {
  const defaults = tasks.map((task) => withDefaults(params, {}, { task, hasExposure: false }));
  return {
    name,
    description,
    tasks: [...tasks],
    params: Object.entries(params).map(([param, spec]) => ({
      name: param,
      description: spec.description,
      type: describeValues(spec) + (name === 'tree' && param === 'ccp_alpha' ? ', or "path"' : ''),
      schema: { ...z.toJSONSchema(spec.schema), $schema: undefined },
      range: spec.range ?? null,
      default: defaults[0][param],
      defaults: Object.fromEntries(tasks.map((task, index) => [task, defaults[index][param]])),
    })),
  };
}

@ApiTags('Jobs')
@Controller('v1/algorithms')
export class AlgorithmsController {
  @Get()
  @ApiOperation({ summary: 'The algorithms, and each parameter with its type, range and default' })
  @ApiOkResponse({ standardSchema: pageSchema(algorithmSchema) })
  list(): Page<Algorithm> {
    return { items: [...learners.values()].map(presentAlgorithm), nextCursor: null };
  }
}
