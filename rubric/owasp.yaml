# Ids and titles are from the OWASP GenAI Security Project.
owasp:
  - list: OWASP Top 10 for Agentic Applications
    risks:
      ASI01: Agent Goal Hijack
      ASI02: Tool Misuse and Exploitation
      ASI03: Identity and Privilege Abuse
      ASI04: Agentic Supply Chain Vulnerabilities
      ASI05: Unexpected Code Execution
      ASI06: Memory and Context Poisoning
      ASI07: Insecure Inter-Agent Communication
      ASI08: Cascading Failures
      ASI09: Human-Agent Trust Exploitation
      ASI10: Rogue Agents
  - list: OWASP Agentic AI Threats and Mitigations
    risks:
      T1: Memory Poisoning
      T2: Tool Misuse
      T3: Privilege Compromise
      T4: Resource Overload
      T5: Cascading Hallucination Attacks
      T6: Intent Breaking and Goal Manipulation
      T7: Misaligned and Deceptive Behaviors
      T8: Repudiation and Untraceability
      T9: Identity Spoofing and Impersonation
      T10: Overwhelming Human in the Loop
      T11: Unexpected RCE and Code Attacks
      T12: Agent Communication Poisoning
      T13: Rogue Agents in Multi-Agent Systems
      T14: Human Attacks on Multi-Agent Systems
      T15: Human Manipulation
      T16: Insecure Inter-Agent Protocol Abuse
      T17: Supply Chain Compromise
  - list: OWASP Top 10 for LLM Applications 2025
    risks:
      LLM01: Prompt Injection
      LLM02: Sensitive Information Disclosure
      LLM03: Supply Chain
      LLM04: Data and Model Poisoning
      LLM05: Improper Output Handling
      LLM06: Excessive Agency
      LLM07: System Prompt Leakage
      LLM08: Vector and Embedding Weaknesses
      LLM09: Misinformation
      LLM10: Unbounded Consumption
