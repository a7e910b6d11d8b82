# schema.ts says what each key means.
grammars:
  rust: [rs]

nodes:
  comments: [line_comment, block_comment]
  strings: [string_literal, raw_string_literal]
  numbers: [integer_literal, float_literal]
  optional: [";", empty_statement, parenthesized_expression>(, parenthesized_expression>), match_pattern>|]
  transparent: [parenthesized_expression, expression_statement, match_arm>block, closure_expression>block]

  functions: [function_item, closure_expression, async_block]
  classes: [impl_item, trait_item, mod_item]
  qualifiers: [impl_item.trait, impl_item.type]
  typeNames: [type_identifier]
  blocks: [block, if_expression, while_expression, for_expression, match_arm]
  attributes: [attribute_item]
  innerAttributes: [inner_attribute_item]
  branches:
    [
      if_expression.consequence,
      if_expression.alternative,
      while_expression.body,
      for_expression.body,
      loop_expression.body,
      match_expression.body,
      match_arm.value,
      let_declaration.alternative,
    ]
  conditionOperators: [binary_expression>&&, binary_expression>||]
  alternatives: [if_expression.consequence, if_expression.alternative, match_arm]
  arms: [match_arm]
  returns: [return_expression]
  continues: [continue_expression]
  breaks: [break_expression]
  loops: [while_expression, for_expression, loop_expression]

  names: [identifier, self, crate, super, shorthand_field_identifier]
  memberNames: [field_identifier]
  accessors: [., "::"]
  notNames:
    [
      attribute_item,
      inner_attribute_item,
      field_declaration,
      field_initializer.field,
      field_pattern>field_identifier,
      parameter.type,
      let_declaration.type,
      const_item.type,
      static_item.type,
      function_item.return_type,
      tuple_struct_pattern.type,
      struct_pattern.type,
      type_arguments,
      match_pattern>scoped_identifier,
      visibility_modifier,
    ]
  targets: [assignment_expression.left, compound_assignment_expr.left]
  declarations:
    [
      let_declaration.pattern,
      let_condition.pattern,
      for_expression.pattern,
      const_item.name,
      static_item.name,
      match_pattern>tuple_struct_pattern,
      match_pattern>struct_pattern,
    ]
  hoisted: [const_item.name, static_item.name]
  parameters: [parameters, closure_parameters]

  imports: [use_declaration]
  importSources: [scoped_use_list.path]
  importAliases: [use_as_clause.alias]
  importWildcards: [use_wildcard]
  importItems: [identifier, self, scoped_identifier, use_as_clause]

selfNames: [self, Self]
mutators: [clear, extend, insert, push, remove, retain]
testAttribute: '^#!?\[(cfg\((any\(\)|false)\)|cfg\((all\()?test\b|(\w+::)*test\b)'
catchAll: '^[a-z_]\w*\s+(if\b|=>)'
modules:
  files: ["{}.rs", "{}/mod.rs", "{}/lib.rs", "{}/main.rs"]
  separator: "::"
  nearby: [crate, self, super]
  nests: true
  implicit: ""
