apiVersion: v2
name: vouch
description: Long-term memory for AI agents that a company can trust
version: 0.1.0
appVersion: 0.1.0
kubeVersion: '>=1.27.0-0'
