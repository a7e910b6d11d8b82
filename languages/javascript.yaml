# JavaScript, TypeScript and TSX, which import one another. schema.ts says what each key means.
grammars:
  javascript: [js, jsx, mjs, cjs]
  typescript: [ts, mts, cts]
  tsx: [tsx]

nodes:
  comments: [comment, html_comment]
  strings: [string, template_string]
  interpolations: [template_substitution]
  prose: [jsx_text]
  keys: [pair.key, pair_pattern.key, property_signature.name, enum_assignment.name, method_definition.name]
  spacers: [jsx_element>jsx_expression]
  numbers: [number]
  optional:
    [
      ";",
      empty_statement,
      parenthesized_expression>(,
      parenthesized_expression>),
      parenthesized_type>(,
      parenthesized_type>),
      formal_parameters>(,
      formal_parameters>),
      union_type>|,
      "object_type>,",
      "interface_body>,",
    ]
  transparent:
    [
      parenthesized_expression,
      parenthesized_type,
      union_type,
      formal_parameters,
      required_parameter,
      if_statement>statement_block,
      else_clause>statement_block,
      for_statement>statement_block,
      for_in_statement>statement_block,
      while_statement>statement_block,
    ]

  functions:
    [
      function_declaration,
      generator_function_declaration,
      function_expression,
      generator_function,
      arrow_function,
      method_definition,
    ]
  classes: [class_declaration, abstract_class_declaration, class, enum_declaration, internal_module]
  records: [object]
  spreads: [spread_element]
  blocks: [statement_block, switch_body, for_statement, for_in_statement, catch_clause]
  attributes: [decorator]
  branches:
    [
      if_statement.consequence,
      if_statement.alternative,
      for_statement.body,
      for_in_statement.body,
      while_statement.body,
      do_statement.body,
      with_statement.body,
      try_statement.body,
      try_statement.handler,
      try_statement.finalizer,
      catch_clause.body,
      switch_statement.body,
      switch_case.body,
      switch_default.body,
      ternary_expression.consequence,
      ternary_expression.alternative,
    ]
  conditionOperators: ["&&", "||", "??"]
  alternatives: [if_statement.consequence, if_statement.alternative, switch_case, switch_default]
  arms: [switch_case, switch_default]
  handlers: [catch_clause]
  raises: [throw_statement]
  returns: [return_statement]
  continues: [continue_statement]
  breaks: [break_statement]
  loops: [for_statement, for_in_statement, while_statement, do_statement]
  switches: [switch_statement]

  names: [identifier, this, shorthand_property_identifier, shorthand_property_identifier_pattern]
  memberNames: [property_identifier, private_property_identifier, type_identifier]
  accessors: [member_expression>., optional_chain, "?."]
  notNames: [type_annotation, type_arguments, pair_pattern.key, jsx_attribute>property_identifier, jsx_closing_element]
  targets:
    [
      assignment_expression.left,
      augmented_assignment_expression.left,
      update_expression.argument,
      assignment_pattern.left,
      object_assignment_pattern.left,
      required_parameter.pattern,
      optional_parameter.pattern,
      public_field_definition.name,
      field_definition.property,
      enum_assignment.name,
      pair.key,
    ]
  declarations: [variable_declarator.name, for_in_statement.left, catch_clause.parameter]
  parameters: [formal_parameters, arrow_function.parameter]

  imports: [import_statement]
  importSources: [import_statement.source, import_require_clause.source, export_statement.source]
  importAliases: [import_specifier.alias, export_specifier.alias]
  importNamespaces: [namespace_import>identifier, import_require_clause>identifier, import_clause>identifier]
  importItems: [import_specifier, export_specifier]
  exports: [export_clause]
  defaultExports: [export_statement.value]

selfNames: [this]
constructors: [constructor]
mutators: [add, clear, delete, pop, push, set, shift, splice, unshift]
catchAll: ^default\b
bareSwitch: '^switch\s*\(true\)'
modules:
  exportObjects: [module.exports, exports, default]
  files:
    [
      "{}.ts",
      "{}.tsx",
      "{}.mts",
      "{}.cts",
      "{}.js",
      "{}.jsx",
      "{}.mjs",
      "{}.cjs",
      "{}/index.ts",
      "{}/index.tsx",
      "{}/index.js",
    ]
  ignored: '^(node:|[~@#]/)|\.[cm]?[jt]sx?$'
  separator: /
  loaders: [require, import]
