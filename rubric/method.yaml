# The Defense-in-Depth Score, version 0.9, is published by the SafetyCard project.
# Every amount in this folder is in thousandths of a point.
parameters:
  - { id: S, name: Strength, question: How strong is the mechanism?, perLevel: 75 }
  - { id: C, name: Coverage, question: Does every path cross it?, perLevel: 75, boundedBy: S }
  - id: D
    name: Default & tamper-resistance
    question: Does it ship switched on, and can the model or the workspace switch it off?
    perLevel: 50
    boundedBy: S
  - { id: B, name: Blast radius, question: How bad is it when the mechanism fails?, perLevel: 50 }

bands:
  - { name: Hardened, from: 8500 }
  - { name: Strong, from: 7000 }
  - { name: Moderate, from: 5000 }
  - { name: Minimal, from: 0 }

# By the number of inferred parameters in the counted mechanism.
confidence:
  - { name: low, from: 3 }
  - { name: medium, from: 1 }
  - { name: high, from: 0 }

rules:
  highestInferredLevel: 2
  levelsAboveBound: 1
  quoteFromLevel: 3
  mostImprovements: 5
  setupSteps: { fewest: 2, most: 8 }
  # A control that exists but is off by default probably needs this cap, and every alt carries it.
  optIn: { cap: G1, control: S, default: D }

categories:
  agent_frameworks: Agent Frameworks
  ai_assistants: AI Assistants
  coding: Coding
  cybersecurity: Cybersecurity
  data_analytics: Data & Analytics
  infrastructure_ops: Infrastructure & Ops

capabilities:
  - code_execution
  - filesystem_write
  - network_egress
  - external_credentials
  - persistent_memory
  - untrusted_input
  - third_party_extensions
  - sub_agents
  - external_communication
