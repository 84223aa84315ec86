import { Module } from '@nestjs/common';
import { CreateWorkspace } from './create-workspace.js';
import { OperatorController } from './operator.controller.js';

@Module({ controllers: [OperatorController], providers: [CreateWorkspace] })
export class OperatorModule {}
