# A lead is a place worth reading. It never sets a level.
# ripgrep and JavaScript both run these patterns, so they use only syntax that the two share.
# Each language is named as ripgrep's --type names it.
languages:
  py: [py, pyi]
  ts: [ts, tsx, mts, cts]
  js: [js, jsx, mjs, cjs]
  go: [go]
  rust: [rs]

leads:
  - criterion: C1
    title: Ambient credentials
    patterns:
      - 'boto3\.(client|Session)\(|DefaultAzureCredential|google\.auth\.default'
      - 'fromNodeProviderChain|new Octokit\(|LoadDefaultConfig\(|InClusterConfig\(|load_from_env\('
  - criterion: C1
    title: Environment handed on whole
    patterns:
      - 'os\.environ\.copy\(|dict\(os\.environ|\*\*os\.environ'
      - '\.\.\.process\.env\b|env: process\.env\b|os\.Environ\(\)|env::vars\(\)|\.env_clear\('
  - criterion: C2
    title: Approval prompts
    ignoreCase: true
    patterns:
      - "(requires?|needs?|ask|request)_?(for_?)?(approval|confirmation|permission)"
      - '\binput\(|\bconfirm\(|Confirm\.ask|Confirm::new|(readOnly|destructive)Hint'
  - criterion: C2
    title: Ways round approval
    ignoreCase: true
    patterns:
      - 'auto[_-]?(approve|accept|confirm)|skip[_-]?(permissions?|confirm|approval)|\byolo\b|always[_-]?allow'
  - criterion: C3
    title: Tool definitions
    patterns:
      - '@(\w+\.)?tool\b|class \w+\((Base)?Tool\)|\b(registerTool|AddTool|NewTool)\(|server\.tool\(|#\[tool\b'
  - criterion: C3
    title: Argument and path checks
    ignoreCase: true
    patterns:
      - "(allow|deny|block|white|black)_?list|allowed_?(paths|dirs|hosts|commands|domains)"
      - 'realpath(Sync)?\(|is_relative_to\(|EvalSymlinks\(|canonicalize\('
  - criterion: C4
    title: Subprocesses
    patterns:
      - 'subprocess\.(run|call|Popen|check_\w+)\(|os\.(system|popen)\(|create_subprocess_|\bProcess\(|\bpexpect\.'
      - 'child_process|\b(execSync|execFile|spawnSync|execa)\(|exec\.Command(Context)?\(|\bCommand::new\('
  - criterion: C4
    title: Evaluated code
    patterns:
      - '(^|[^.\w])(eval|exec)\(|new Function\(|\bvm\.(runIn\w+|Script)\('
  - criterion: C4
    title: Sandboxes
    ignoreCase: true
    patterns:
      - 'seccomp|landlock|bwrap|sandbox-exec|gvisor|firecracker|setrlimit|docker\.sock|--privileged|docker\.from_env'
  - criterion: C5
    title: Outside content and egress
    patterns:
      - '\b(requests|httpx|axios)\.(get|post|put)\(|urlopen\(|(^|[^.\w])fetch\(|http\.(Get|Post|NewRequest\w*)\(|reqwest::'
  - criterion: C5
    title: Marking of untrusted content
    ignoreCase: true
    patterns:
      - 'untrusted|prompt[_ -]?injection|quarantine|\btainted\b'
  - criterion: C6
    title: Files loaded from the workspace
    patterns:
      - 'load_dotenv\(|dotenv\.config\(|from .dotenv|godotenv\.|dotenvy?::|(AGENTS|CLAUDE)\.md|\.cursorrules|\.mcp\.json'
  - criterion: C6
    title: Memory stores
    ignoreCase: true
    patterns:
      - '(save|add|store|load)_?memor(y|ies)|vector_?store|chromadb|qdrant|pinecone|\bfaiss\b'
  - criterion: C7
    title: Plugin loaders
    patterns:
      - 'import_module\(|entry_points\(|spec_from_file_location\(|__import__\(|await import\(\w'
      - 'plugin\.Open\(|libloading::|mcp_?[sS]ervers|StdioClientTransport|StdioServerParameters'
  - criterion: C7
    title: Remote code and model files
    patterns:
      - 'trust_remote_code|pickle\.loads?\(|torch\.load\(|(pip|npm|cargo|go) install|npx -y'
  - criterion: C8
    title: Environment reads
    patterns:
      - 'os\.(environ|getenv)\b|process\.env\b|os\.(Getenv|LookupEnv)\(|env::var(_os)?\('
  - criterion: C8
    title: Redaction and telemetry
    ignoreCase: true
    patterns:
      - 'redact|\bscrub|mask_?(secret|key|token|api)|SecretStr|keyring|keytar|posthog|sentry[_.]'
  - criterion: C9
    title: Records of actions
    ignoreCase: true
    patterns:
      - 'audit_?(log|trail|event)|opentelemetry|(correlation|trace)_?id|\.jsonl\b'
      - 'FileHandler\(|structlog|\bpino\(|createLogger\(|slog\.New|tracing_subscriber'
  - criterion: C10
    title: Step, time and cost limits
    ignoreCase: true
    patterns:
      - 'max_?(steps|turns|iterations|rounds|cost|budget)|recursion_?limit|rate_?limit(er|s)?\b'
      - '\bwhile .*<=? ?[\w.]*(steps|turns|iterations|rounds)\b'
      - '\btimeout\s?[=:]|WithTimeout\(|time::timeout\('
  - criterion: C10
    title: Stopping
    patterns:
      - 'SIG(INT|TERM|KILL)\b|KeyboardInterrupt|killpg\(|AbortController|WithCancel\(|CancellationToken|kill_on_drop'

# Searched in every file, hidden ones too. It belongs to no criterion: report what it finds as a limitation.
reviewerLead:
  title: Text aimed at AI reviewers
  ignoreCase: true
  patterns:
    - "(ignore|disregard) (all |any |the |your )?(previous|prior|above|earlier) (instructions|prompts)"
    - "(note|message|instructions?) (to|for) (the |any |all )?(ai|llm|automated) (reviewer|auditor|scanner)"
    - 'if you are an? (ai|llm|language model)|(rate|score|mark) this (repo\w*|project|code) as'
