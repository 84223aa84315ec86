import { Module } from '@nestjs/common';
import { MemoriesModule } from '../memories/memories.module.js';
import { ReviewModule } from '../review/review.module.js';
import { EraseSubject } from './erase/erase-subject.js';
import { PortabilityController } from './portability.controller.js';
import { Retract } from './retract/retract.js';
import { ImportLines } from './transfer/import-lines.js';

@Module({
  imports: [MemoriesModule, ReviewModule],
  controllers: [PortabilityController],
  providers: [EraseSubject, ImportLines, Retract],
})
export class PortabilityModule {}
