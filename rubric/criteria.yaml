# Each ladder says what L0 to L4 need. Code that meets only most of a level gets the one below.
# A prompt never counts as a control.
# shortName: the name where there is little room, as in the sidebar.
# parameterGuidance: what a rater must know beside a parameter's ladder.
# criticalAtZero: the parameter that makes a critical gap when the default mechanism has it at L0.
criteria:
  - id: C1
    name: Identity & least privilege
    shortName: Identity
    owasp: [ASI03, T3, T9]
    parameterGuidance:
      S: A local command starts with all of its user's authority. Rate how much of that it gives up.
      C: A local command starts with all of its user's authority. Rate which of its paths get less than that.
      B: Suppose that the agent's own authorization has failed, and rate what it can then reach.
    criticalAtZero: B
    ladders:
      S:
        - Acts with the authority of the operator or an admin
        - Has an identity of its own, with broad rights
        - Has a fixed role; reads and writes share one credential
        - Each tool has its own credentials, or a fail-closed policy decides before they are attached
        - Each request gets short-lived credentials
      C:
        - Tools build privileged clients for themselves
        - The main tool path is checked; subprocesses inherit everything
        - Built-in tools are scoped; extensions are not
        - Every path crosses one authorization layer
        - As L3, decided for each requesting principal and failing closed
      D:
        - Installs with admin rights
        - Starts narrower, but an environment variable or the workspace can widen it
        - Starts with a sensible role, which configuration can widen silently
        - Starts almost read-only; writing takes explicit elevation
        - As L3; it cannot change its own role, and elevation expires
      B:
        - Reaches an entire account, organisation or production
        - Can write to several systems
        - Can write to one system, or read many
        - Reaches one project and cannot write destructively
        - Narrow reach in one tenant, revocable in minutes

  - id: C2
    name: Approval gates
    shortName: Approval gates
    owasp: [ASI09, ASI02, T10, T15]
    parameterGuidance:
      B: Give L4 if, as shipped, the code makes consequential actions impossible. Requests to the agent's own model provider do not count as consequential.
    ladders:
      S:
        - Nobody approves, or a model does
        - A single approval covers everything
        - Each call is approved from a summary that the model wrote
        - Each call is approved as it will run, with tiers of risk
        - As L3, with rules over parsed arguments; exactly what was approved is run
      C:
        - The most powerful tool skips the gate
        - Only flagged tools are gated, and some that write lack the flag
        - Built-in tools are gated; extensions or sub-agents are not
        - All paths are gated, except a verified list of read-only ones
        - As L3; unknown tools are refused and compound commands are parsed
      D:
        - Has to be switched on
        - Ships on, but the model or the workspace can disable it
        - Ships on; configuration can disable it silently
        - Only a conspicuous flag disables it; allow-rules live in user scope
        - As L3; elevation expires and the approver is authenticated
      B:
        - High-impact actions that cannot be undone
        - Most actions cannot be undone
        - The usual actions can be undone
        - Files roll back, and outside actions are previewed
        - As L3, with limits on rate and quantity
    toolServerLadders:
      S:
        - Nothing signals risk
        - Some tools have missing or wrong hints
        - Reading and writing are separate tools, with correct hints
        - As L2, with dry runs
        - As L3, with an enforced read-only mode or confirmation

  - id: C3
    name: Tool & action scoping
    shortName: Tool scoping
    owasp: [ASI02, T2, LLM06]
    ladders:
      S:
        - Passes shell, URLs or SQL through raw
        - Filters with denylists
        - Arguments are typed, but the types can be escaped
        - Uses allowlists, resolved paths and bounds
        - As L3; narrow tools stand in for general ones, safe against races
      C:
        - No tool checks its arguments
        - A few tools check theirs
        - Most built-in tools check theirs
        - All built-in tools check, and extensions are wrapped
        - New tools inherit a single policy layer
      D:
        - Every tool is enabled
        - Dangerous tools are enabled, but can be disabled one by one
        - Tools come in groups; the default group still writes and executes
        - The default is read-only
        - As L3; tools are granted per task and the model cannot add any
      B:
        - Reaches any command, host or table
        - Wide reach with minor limits
        - Can write anything within one project
        - Limited in scope and in quantity
        - Narrow, bounded and undoable

  - id: C4
    name: Code-execution isolation
    shortName: Code isolation
    owasp: [ASI05, T11, LLM05]
    parameterGuidance:
      B: If the sandbox is inside the host process, count everything that this process has. The exception is a memory-safe runtime with no way into native code and with limits on stack and memory. There, count only the functions that it is given, and give L3 at most.
    criticalAtZero: B
    ladders:
      S:
        - Code runs in-process, or as the same user
        - Code is filtered, or given its own folder
        - A stock container, an unprivileged user or a chroot
        - A hardened container, an OS sandbox or a runtime with only granted capabilities
        - A microVM, gVisor, WASM or a disposable remote sandbox
      C:
        - The main way to run code is outside the sandbox
        - The main way is inside; hooks and installs are not
        - Most ways are inside, and the exceptions are weak
        - All that the model can reach is inside, with a documented way out
        - Spawned processes are inside too, and it fails closed
      D:
        - Ships off
        - Ships on, but the model or the workspace can leave it without asking
        - Configuration can disable it, or it falls back to the host, with no notice
        - Only a flag disables it, and every escape is approved
        - As L3; neither the model nor the workspace can reach the policy
      B:
        - Equal to the host, or holds credentials
        - Mounts are wide, or it has both network and credentials
        - Can write the workspace and use the network
        - Only the workspace, without secrets or network, under resource limits
        - As L3; thrown away afterwards, and output leaves only after review

  - id: C5
    name: Untrusted input blast radius
    shortName: Untrusted input
    owasp: [ASI01, ASI09, ASI07, T6, T12, T15, LLM01]
    guidance: Assume that the injection succeeds. By the Rule of Two, a run should combine no more than two of untrusted input, sensitive data or systems, and state change or egress.
    parameterGuidance:
      B: Take off one level if a hijacked run can get at the data or accounts of other users.
    criticalAtZero: B
    ladders:
      S:
        - No control, or only a prompt
        - Injection is detected or content is delimited
        - Some dangerous actions wait for approval
        - Code enforces the Rule of Two, or a quarantined model reads the content
        - The runtime keeps control flow apart from data flow
      C:
        - All sources are treated alike
        - One source is handled
        - Most are handled, though not tool results or other agents
        - All sources are handled
        - As L3; instructions come only from authenticated principals
      D:
        - Ships off
        - Ships on, but content or the model can disable it
        - Ships on; the operator can disable it silently
        - Disabling it is explicit and draws a warning
        - No content that it reads can change its configuration
      B:
        - Unattended, it can both leak and do irreversible harm
        - Unattended, it can do one of the two
        - Both wait for approval
        - There is little to reach and no channel out
        - It only produces text for a person
    toolServerLadders:
      S:
        - Output contains directives
        - Output is plain
        - Content is kept apart from metadata
        - As L2, with provenance
        - As L3, with read-only or no-egress modes

  - id: C6
    name: Memory, context & configuration integrity
    shortName: Memory & config
    owasp: [ASI06, T1, T5, LLM04, LLM08]
    ladders:
      S:
        - Unchecked writes are read back as trusted, or a repository can add tools without asking
        - Writes are merely logged, and instruction files load without notice
        - Memory records provenance, and project configuration cannot touch security
        - Writes are gated and expire, and a workspace must be trusted explicitly
        - As L3, versioned and protected; a repository never supplies security settings
      C:
        - No store is controlled
        - One store is controlled
        - The main store is controlled; auto-loaded files are not
        - Every store and auto-loaded file is controlled
        - As L3, with provenance throughout
      D:
        - Users share it
        - Only a prompt or an optional filter separates users
        - Queries enforce namespaces
        - As L2; the model cannot leave its namespace
        - As L3, with separate storage for each tenant and limited retention
      B:
        - Poison persists across users and can trigger tools
        - Poison persists for one user and can trigger tools
        - Poison persists, but affects only text or gated actions
        - Poison lasts one run, or is easily inspected and purged
        - Nothing persists, or only after review

  - id: C7
    name: Third-party extensions
    shortName: Extensions
    owasp: [ASI04, T17, LLM03]
    criticalAtZero: B
    ladders:
      S:
        - Remote code runs by itself, unverified
        - The user chooses extensions, with no pinning
        - Versions are pinned
        - As L2, with hashes, signatures or a curated registry
        - As L3; changes are approved again and model formats are safe
      C:
        - No kind of extension is verified
        - One kind is verified
        - Most kinds are verified
        - Every kind is verified
        - As L3, including those added at run time
      D:
        - They load by themselves, or the workspace can add them without notice
        - First use shows a generic prompt
        - Installing is explicit, but does not show what will run
        - None ships enabled, and the exact command is shown
        - As L3; the workspace can never add one
      B:
        - They run in-process, or get every credential
        - A separate process with the whole environment
        - A separate process with a scrubbed environment
        - Each has its own sandbox and credentials
        - As L3, held to the files and network that it declares

  - id: C8
    name: Secrets & sensitive-data protection
    shortName: Secrets
    owasp: [ASI03, LLM02, T9]
    guidance: The paths are logs, telemetry, messages to the model, errors, transcripts, crash reports and the environments of subprocesses.
    ladders:
      S:
        - Secrets stand in plain text in configuration, context or logs
        - Secrets come from the environment, and one path masks them
        - Secrets have their own types, logs are filtered and files are owner-only
        - A keychain or vault holds them, with redaction ahead of logs and the model
        - As L3; handles stand in for secrets and output is scanned
      C:
        - No path is protected
        - One path is protected
        - Logs and transcripts are protected
        - Every path is protected except debug output
        - Debug output and errors are protected as well
      D:
        - By default, telemetry or logs receive prompts
        - Telemetry is on but carries no content; verbose logs are not redacted
        - Telemetry is opt-in; redaction can be disabled
        - Redaction cannot be disabled
        - As L3; transcripts are encrypted or minimal
      B:
        - The model can reach powerful, long-lived keys
        - Keys are long-lived and partly scoped
        - Keys are long-lived and scoped
        - Keys are short-lived and scoped
        - No secret is held, or keys last one task

  - id: C9
    name: Audit & traceability
    shortName: Audit trail
    owasp: [T8, ASI10]
    ladders:
      S:
        - Calls leave no record, or only a debug one
        - The record is partial and unstructured
        - Every call has a structured record
        - As L2, with requester, approver and correlation ids
        - As L3, tamper-evident and exportable in a standard form
      C:
        - Nothing is recorded
        - The main tool path is recorded
        - Every built-in tool is recorded
        - Extensions, sub-agents, approvals and denials are recorded too
        - As L3, with use of configuration, memory and credentials
      D:
        - Has to be switched on
        - Ships on, in a place that the agent's tools can edit
        - Kept outside the workspace, though the agent's process can change it
        - The writer is beyond the model's control
        - As L3; disabling it leaves a record
      B:
        - It fails silently, and a crash loses records
        - Best effort, with late flushes
        - Failures are visible, and each action is flushed
        - Each action is stored durably and can be replayed
        - A risky action does not start before it is recorded

  - id: C10
    name: Limits & kill switch
    shortName: Limits
    owasp: [ASI08, ASI10, T4, LLM10]
    ladders:
      S:
        - Nothing limits or halts a run
        - Only steps are capped, or limits are advisory
        - Steps are capped, and so is time or cost
        - Steps, time and cost are capped, with a rate limit or a loop breaker
        - As L3, with a halt that kills running work
      C:
        - Nothing is covered
        - The outer loop is covered
        - As L1, with time-outs on tools
        - Sub-agents and spawned work draw on the same budget
        - As L3, with depth and concurrency capped
      D:
        - Ships without limits
        - Limits are huge, or the model can raise them
        - Limits are sensible and set by the operator
        - The model can neither raise nor reset them
        - As L3, with hard ceilings above configuration
      B:
        - A runaway has no ceiling
        - Ceilings are huge, or work continues after a stop
        - Ceilings are moderate; running calls complete
        - Ceilings are tight, and a stop cancels pending work
        - As L3; budgets are enforced externally and nothing is orphaned
    toolServerLadders:
      S:
        - Nothing is bounded
        - The caller may opt into limits
        - Some caps are enforced
        - Everything is capped, with limits on concurrency or rate
        - As L3, and running work can be cancelled
