# schema.ts says what each key means.
grammars:
  python: [py, pyi, pyw]

nodes:
  comments: [comment]
  strings: [string]
  interpolations: [interpolation]
  concatenations: [concatenated_string]
  prose: [expression_statement>string]
  numbers: [integer, float]
  optional:
    [
      ";",
      line_continuation,
      parenthesized_expression>(,
      parenthesized_expression>),
      tuple>(,
      tuple>),
      tuple_pattern>(,
      tuple_pattern>),
      import_from_statement>(,
      import_from_statement>),
      with_clause>(,
      with_clause>),
    ]
  tuples: [tuple, expression_list, tuple_pattern, pattern_list, subscript]
  transparent: [parenthesized_expression, block]

  functions: [function_definition, lambda]
  classes: [class_definition]
  records: [dictionary]
  spreads: [dictionary_splat]
  blocks: [block, list_comprehension, set_comprehension, dictionary_comprehension, generator_expression]
  attributes: [decorator]
  branches:
    [
      if_statement.consequence,
      if_statement.alternative,
      elif_clause.consequence,
      for_statement.body,
      for_statement.alternative,
      while_statement.body,
      while_statement.alternative,
      with_statement.body,
      try_statement.body,
      try_statement>except_clause,
      try_statement>else_clause,
      try_statement>finally_clause,
      except_clause>block,
      match_statement.body,
      case_clause.consequence,
    ]
  conditionals: [conditional_expression, boolean_operator]
  alternatives:
    [if_statement.consequence, if_statement.alternative, except_clause, try_statement>else_clause, case_clause]
  arms: [case_clause, except_clause]
  handlers: [except_clause]
  raises: [raise_statement]
  returns: [return_statement]
  continues: [continue_statement]
  breaks: [break_statement]
  loops: [for_statement, while_statement]

  names: [identifier]
  accessors: [attribute>.]
  notNames: [type, keyword_argument.name]
  targets:
    [
      assignment.left,
      augmented_assignment.left,
      named_expression.name,
      for_statement.left,
      as_pattern.alias,
      default_parameter.name,
      typed_default_parameter.name,
      pair.key,
      delete_statement>identifier,
    ]
  declarations: [for_in_clause.left]
  hoisted: [for_in_clause.left]
  outerNames: [global_statement, nonlocal_statement]
  parameters: [parameters, lambda_parameters]

  imports: [import_statement, import_from_statement]
  importSources: [import_from_statement.module_name]
  importAliases: [aliased_import.alias]
  importWildcards: [wildcard_import]
  importItems: [dotted_name, aliased_import]

selfNames: [self, cls]
constructors: [__init__, __post_init__]
mutators: [add, append, clear, discard, extend, insert, pop, remove, setdefault, update, difference_update]
scratchNames: [_]
catchAll: '^case [a-z_]\w*( if |:)|^except(:| (Base)?Exception\b)'
modules:
  wildcardsReplace: true
  files: ["{}.py", "{}/__init__.py"]
  separator: .
  nests: true
  bindsFirstName: true
