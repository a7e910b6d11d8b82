# schema.ts says what each key means.
grammars:
  go: [go]

nodes:
  comments: [comment]
  strings: [interpreted_string_literal, raw_string_literal]
  numbers: [int_literal, float_literal]
  optional: [";", "\n", parenthesized_expression>(, parenthesized_expression>)]
  transparent: [parenthesized_expression, statement_list]

  functions: [function_declaration, method_declaration, func_literal]
  qualifiers: [method_declaration.receiver]
  typeNames: [type_identifier]
  blocks:
    [
      block,
      if_statement,
      for_statement,
      expression_switch_statement,
      type_switch_statement,
      expression_case,
      type_case,
      communication_case,
      default_case,
    ]
  branches:
    [
      if_statement.consequence,
      if_statement.alternative,
      for_statement.body,
      expression_case,
      type_case,
      communication_case,
      default_case,
      expression_case>statement_list,
      type_case>statement_list,
      communication_case>statement_list,
      default_case>statement_list,
    ]
  conditionOperators: ["&&", "||"]
  alternatives:
    [if_statement.consequence, if_statement.alternative, expression_case, type_case, communication_case, default_case]
  arms: [expression_case, type_case, default_case]
  returns: [return_statement, goto_statement]
  continues: [continue_statement]
  breaks: [break_statement]
  loops: [for_statement]
  switches: [expression_switch_statement, type_switch_statement, select_statement]

  names: [identifier]
  memberNames: [field_identifier]
  accessors: [selector_expression>.]
  notNames: [keyed_element.key, field_declaration, parameter_declaration.type, var_spec.type, const_spec.type]
  targets: [assignment_statement.left, inc_statement>identifier, dec_statement>identifier]
  declarations:
    [
      short_var_declaration.left,
      var_spec.name,
      const_spec.name,
      range_clause.left,
      receive_statement.left,
      type_switch_statement.alias,
    ]
  parameters: [function_declaration>parameter_list, method_declaration>parameter_list, func_literal>parameter_list]

  imports: [import_spec]
  importSources: [import_spec.path]
  importNamespaces: [import_spec>package_identifier]
  importWildcards: [import_spec>dot]

scratchNames: [_, err, ok]
directive: '^//(go:build| \+build) '
catchAll: ^default\b
bareSwitch: '^switch( true| .*;)?\s*\{'
modules:
  files: ["{}/*"]
  separator: /
  hasAddress: true
  implicit: ./
