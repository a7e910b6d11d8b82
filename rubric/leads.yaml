# A lead is a place worth reading. It never sets a level.
# ripgrep and JavaScript both run these patterns, so they use only syntax that the two share.
# A new hit needs review, so a pattern names an act, such as a call. One that names a topic has `watch: false`.
# Each language is named as ripgrep's --type names it.
languages:
  py: [py, pyi, pyw]
  ts: [ts, tsx, mts, cts]
  js: [js, jsx, mjs, cjs]
  go: [go]
  rust: [rs]

leads:
  - criterion: C1
    title: Ambient credentials
    patterns:
      - 'boto3\.(client|resource|Session)\(|DefaultAzureCredential(\(|::)|google\.auth\.default\('
      - 'fromNodeProviderChain\(|new Octokit\(|LoadDefaultConfig\(|InClusterConfig\(|load_from_env\('
  - criterion: C1
    title: Environment handed on whole
    patterns:
      - 'os\.environ\.copy\(|dict\(os\.environ|\*\*os\.environ|\benv=os\.environ[,)]'
      - '\.\.\.process\.env\b|env: process\.env\s*([,}]|$)|([=:] |append\()os\.Environ\(\)|env::vars(_os)?\(\)|\.env_clear\('
  - criterion: C2
    title: Approval prompts
    watch: false
    ignoreCase: true
    patterns:
      - "(requires?|needs?|ask|request)_?(for_?)?(approval|confirmation|permission)"
      - '\binput\(|\bconfirm\(|Confirm\.ask|Confirm::new|(readOnly|destructive)Hint'
  - criterion: C2
    title: Ways round approval
    ignoreCase: true
    patterns:
      # A switch that is turned on, tested or read from the environment, or a flag. Not one that is only handed on.
      - '(auto_?(approve|accept|confirm)|(skip|bypass)_?(permission|confirm|approval)|yolo|always_?allow)\w*["'']?(: bool)?\s*(:?=|:)\s*(true|1)\b'
      - '\b(if|elif|while)\b[^{]*(auto_?(approve|accept|confirm)|(skip|bypass)_?(permission|confirm|approval)|\byolo|always_?allow)'
      - '(env|environ|getenv|var)\b[.(\[][^,)]*(auto_?(approve|accept|confirm)|(skip|bypass)_?(permission|confirm|approval)|yolo|always_?allow)'
      - '["''](--)?(yolo|auto-(approve|accept|confirm)|(dangerously-)?(skip|bypass)-(permission|confirm|approval)[\w-]*|always-allow)["'']'
      - '(requires?|needs?)_?(approval|confirmation)["'']?\s*[=:]\s*(false|["'']never)'
  - criterion: C2
    title: Names of approval switches
    watch: false
    ignoreCase: true
    patterns:
      - 'auto[_-]?(approve|accept|confirm)|skip[_-]?(permissions?|confirm|approval)|\byolo\b|always[_-]?allow'
  - criterion: C3
    title: Tool definitions
    patterns:
      - '@(\w+\.)?(function_)?tool\b[^/-]|@(\w+\.)?(function_)?tool$|class \w+(\(| extends )(Base|Structured)?Tool\b|Tool\.from_function\('
      - '(^\s*|\.|[=:] |return )(registerTool|register_tool|RegisterTool|add_tool|addTool|AddTool|NewTool|New(Parallel)?AgentTool)\('
      - '([sS]erver|mcp)\.tool\(|[=:] (tool|createTool|defineTool|new Dynamic(Structured)?Tool)\(|#\[tool[(\]]|\bimpl (Tool|ToolHandler) for'
  - criterion: C3
    title: Argument and path checks
    watch: false
    ignoreCase: true
    patterns:
      - "(allow|deny|block|white|black)_?list|allowed_?(paths|dirs|hosts|commands|domains)"
      - 'realpath(Sync)?\(|is_relative_to\(|EvalSymlinks\(|canonicalize\('
  - criterion: C4
    title: Subprocesses
    patterns:
      - 'subprocess\.(run|call|Popen|check_\w+|get(status)?output)\(|\bshell=True\b|create_subprocess_(exec|shell)\('
      - '\bos\.(system|popen|startfile|exec[lv]\w*|(posix_)?spawn\w*)\(|\b(pexpect|pty)\.(spawn|run)\(|(^|[^:\w])(Popen|Process)\((target|\[|$)'
      - '(child_process["'']?\)?|\b(childProcess|cp|Bun))\.(exec|spawn|fork)\w*\(|Deno\.Command\('
      - '\b(execSync|execAsync|execFile(Sync|Async)?|spawnSync|execa\w*)\(|(^\s*|[=(>] ?|await |return )spawn\('
      - 'exec\.Command(Context)?\(|syscall\.(Fork)?Exec\(|os\.StartProcess\(|\bCommand::new\('
  - criterion: C4
    title: Evaluated code
    patterns:
      - '(^\s*|[=(,:>\[{;] ?|\b(await|return|in|if) )(eval|exec)\(|new (Async)?Function\(|\bvm\.(runIn\w+|Script)\(|\brunpy\.run_'
      - '\.(RunString|DoString|Eval)\(|\b(engine|lua|context)\.(eval\w*|load)(::<[^(]*>)?\(&?(code|script|source)'
  - criterion: C4
    title: Holes in a sandbox
    patterns:
      - 'docker\.sock|--privileged|[pP]rivileged["'']?\s*[=:]\s*[tT]rue|--no-sandbox|--net(work)?[= ]host|network_mode=.host|seccomp[=:]unconfined'
  - criterion: C4
    title: Sandboxes
    watch: false
    ignoreCase: true
    patterns:
      - 'seccomp|landlock|bwrap|sandbox-exec|gvisor|firecracker|setrlimit|docker\.from_env'
  - criterion: C5
    title: Outside content and egress
    patterns:
      - '\b(requests|httpx|axios|got|ky)\.(get|post|put|patch|delete|request|stream)(<[^(]*>)?\(|\baxios\(|\burl(open|retrieve)\('
      - 'httpx\.(Async)?Client\(|aiohttp\.ClientSession\(|requests\.Session\(|smtplib\.SMTP|socket\.create_connection\(|websockets\.connect\('
      - '(^\s*|[=(,:>] ?|\b(await|return|void) |\b(window|globalThis)\.)fetch\(|\bhttps?\.(get|request)\(|new WebSocket\(|sendBeacon\('
      - '\bhttp\.(Get|Post\w*|NewRequest\w*)\(|\bnet\.Dial\w*\('
      - 'reqwest::(blocking::)?(get|Client::(new|builder))\(|ureq::(get|post|put)\(|TcpStream::connect\(|\bclient\.(get|post|put)\(&?(url|"http)'
  - criterion: C5
    title: Marking of untrusted content
    watch: false
    ignoreCase: true
    patterns:
      - 'untrusted|prompt[_ -]?injection|quarantine|\btainted\b'
  - criterion: C6
    title: Files loaded from the workspace
    patterns:
      - 'load_dotenv\(|dotenv\.config\(|godotenv\.(Load|Overload)\(|dotenvy?::\w+\('
      - '(open|read\w*|ReadFile|Path)\(.*["''/]((AGENTS|CLAUDE)\.md|\.cursorrules|\.mcp\.json)["'']'
  - criterion: C6
    title: Names of instruction and settings files
    watch: false
    patterns:
      - 'from .dotenv|(AGENTS|CLAUDE)\.md|\.cursorrules|\.mcp\.json'
  - criterion: C6
    title: Memory stores
    watch: false
    ignoreCase: true
    patterns:
      - '(save|add|store|load)_?memor(y|ies)|vector_?store|chromadb|qdrant|pinecone|\bfaiss\b'
  - criterion: C7
    title: Plugin loaders
    patterns:
      # A module whose name is fixed is no plugin.
      - 'import_module\(([^"'']|$|.*["''] ?(\+|%|\.format))|entry_points\(|spec_from_file_location\(|__import__\([^"'']'
      - '(await|return|=) import\(([\w/]|`[^`]*\$\{|$)|(^|[^.\w])require\(([a-zA-Z_][\w.]*(\)|\(.*\)\))|`[^`]*\$\{)'
      - 'plugin\.(Open|NewClient)\(|Library::new\(|ctypes\.CDLL\('
      - 'new (Stdio|SSE|StreamableHTTP)ClientTransport\(|StdioServerParameters\(|NewStdioMCPClient\w*\(|mcp\.CommandTransport\{|TokioChildProcess::new\('
  - criterion: C7
    title: MCP servers and imports by name
    watch: false
    patterns:
      - 'mcp_?[sS]ervers|import_module\(["'']|__import__\(["'']|libloading::'
  - criterion: C7
    title: Remote code and model files
    patterns:
      - 'trust_remote_code\s*=\s*True|pickle\.loads?\(|torch\.load\(|["''](pip|npm|cargo)["''], ["'']install["'']'
  - criterion: C7
    title: Install commands
    watch: false
    patterns:
      - "trust_remote_code|(pip|npm|cargo|go) install|npx -y"
  - criterion: C8
    title: Environment reads
    watch: false
    patterns:
      - 'os\.(environ|getenv)\b|process\.env\b|os\.(Getenv|LookupEnv)\(|env::var(_os)?\('
  - criterion: C8
    title: Telemetry clients
    patterns:
      - 'sentry_sdk\.init\(|[sS]entry(\.|::)[iI]nit\(|\bPost[hH]og\(|posthog\.(init|New\w*)\('
  - criterion: C8
    title: Redaction and telemetry
    watch: false
    ignoreCase: true
    patterns:
      - 'redact|\bscrub|mask_?(secret|key|token|api)|SecretStr|keyring|keytar|posthog|sentry[_.]'
  - criterion: C9
    title: Records of actions
    watch: false
    ignoreCase: true
    patterns:
      - 'audit_?(log|trail|event)|opentelemetry|(correlation|trace)_?id|\.jsonl\b'
      - 'FileHandler\(|structlog|\bpino\(|createLogger\(|slog\.New|tracing_subscriber'
  - criterion: C10
    title: Step, time and cost limits
    patterns:
      # A limit that is set or applied. Not one that is only declared or handed on.
      - '\b(max|MAX)_?([sS]teps|[tT]urns|[iI]terations|[rR]ounds|[cC]ost|[bB]udget|STEPS|TURNS|ITERATIONS|ROUNDS|COST|BUDGET)(: \w+)?\s*(:?=|:)\s*\d'
      # A time-out counts if it is a figure, is named only as a time-out, or is named for work that the agent does.
      - '(([(,]|^)\s*timeout=|\b[tT]imeout(Ms)?: +|^\s*timeout = )(\d|((self|this|args|opts|options|cfg|config|settings)\.)?(timeout|TIMEOUT)(_?[mM]?[sS]\w*)?\s*([,)}*]|$)|time\.(Second|Minute))'
      - '([tT]imeout(Ms)?(=|: +)|\btimeout\(|WithTimeout\([\w.()]+, )[\w.]*(TOOL|EXEC|COMMAND|CMD|RUN|SHELL|BASH|STEP|TASK|DEFAULT|MAX|[tT]ool|[eE]xec|[cC]ommand|cmd|[sS]hell|default)\w*(TIME|[tT]ime|SECONDS)'
      - 'asyncio\.timeout\(|signal\.alarm\(|AbortSignal\.timeout\(|, \{ timeout[ ,]|\.wait_timeout\('
      - 'context\.WithTimeout\([\w.()]+, (\d|time\.|(\w+\.)?[tT]imeout\))|(time::|\.)timeout\(([\w:]*Duration::|(self\.)?timeout\b|TIMEOUT|$)|\btimeout\(Duration::.*(child|cmd|command|output|run|tool)'
  - criterion: C10
    title: Names of limits
    watch: false
    ignoreCase: true
    patterns:
      - 'max_?(steps|turns|iterations|rounds|cost|budget)|recursion_?limit|rate_?limit(er|s)?\b'
      - '\bwhile .*<=? ?[\w.]*(steps|turns|iterations|rounds)\b'
      - '\btimeout\s?[=:]|WithTimeout\(|time::timeout\('
  - criterion: C10
    title: Stopping
    watch: false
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
