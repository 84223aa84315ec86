apiVersion: v2
name: vouch
description: Long-term memory for AI agents that a company can trust
version: 0.2.0
appVersion: 0.2.0
kubeVersion: '>=1.27.0-0'
