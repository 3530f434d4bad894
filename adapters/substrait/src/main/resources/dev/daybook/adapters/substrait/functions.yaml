%YAML 1.2
---
# Each function takes its result type, and then its operands. One with no description is the SQL function or operator
# that docs/expressions.md defines. An exact result is computed in full and rounded once, half away from zero, to the
# result's scale. Overflow, division by zero and a value that cannot be converted are errors, never NULL.
urn: extension:dev.daybook:functions
scalar_functions:
  - name: "and"
    description: "FALSE beats an error in any other argument."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "or"
    description: "TRUE beats an error in any other argument."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "not"
    description: "Negation."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "is_null"
    description: "Whether it is NULL."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "is_not_null"
    description: "Whether it is not NULL."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "is_true"
    description: "Whether it is TRUE. NULL in an and beneath it beats an error."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "case"
    description: "(condition, value, ..., otherwise). Evaluates only the branch taken."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "coalesce"
    description: "The first value that is not NULL. Evaluates none after it."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "equals"
    description: "Text by code point. NaN equals itself and is above every number."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "not_equals"
    description: "Text by code point. NaN equals itself and is above every number."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "less_than"
    description: "Text by code point. NaN equals itself and is above every number."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "less_than_or_equal"
    description: "Text by code point. NaN equals itself and is above every number."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "greater_than"
    description: "Text by code point. NaN equals itself and is above every number."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "greater_than_or_equal"
    description: "Text by code point. NaN equals itself and is above every number."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "add"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "subtract"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "multiply"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "divide"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "mod"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "negate"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "abs"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "sign"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "round"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "truncate"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "floor"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "ceil"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "cast"
    description: "Rounds half away from zero."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "try_cast"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "convert"
    description: "A cast that fails rather than lose anything."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "in"
    description: "(value, item, ...)"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "between"
    description: "(value, low, high)"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "nullif"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "is_not_distinct"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "greatest"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "least"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "like"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "ilike"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "concat"
    description: "The || operator."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "upper"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "lower"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "length"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "substring"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "trim"
    description: "(text, characters)"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "ltrim"
    description: "(text, characters)"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "rtrim"
    description: "(text, characters)"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "contains"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "starts_with"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "ends_with"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "left"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "right"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "replace"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "position"
    description: "(part, text, start)"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "date_add"
    description: "(unit, count, moment)"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "date_diff"
    description: "(unit, start, end), in whole units."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "date_trunc"
    description: "(unit, moment)"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "extract"
    description: "(unit, moment)"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "year"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "quarter"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "month"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "day"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "last_day"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "row_id"
    description: "(prefix, operation, position) as a version 8 UUID: the prefix, then 13 and 49 bits."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "sqrt"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "cbrt"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "exp"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "ln"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "log10"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "log"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "power"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "bitand"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "bitor"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "bitxor"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "leftshift"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "bitnot"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "bitcount"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "ascii"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "chr"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "octet_length"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "reverse"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "initcap"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "repeat"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "lpad"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "rpad"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "overlay"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "translate"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "split_part"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "md5"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "sha1"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "sha256"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "sha512"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "to_char"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "to_date"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "to_timestamp"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "make_date"
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "double_key"
    description: "An integer that sorts as the double does, with NaN last and the zeros equal."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "key_double"
    description: "Undoes double_key."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "fit"
    description: "The decimal as it is, or an error if it has more digits than the result type."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "share"
    description: "(amount, weight, total): amount * weight / total, rounded toward zero."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "share_remainder"
    description: "(amount, weight, total): the remainder of that division, on unscaled absolute values."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "share_completed"
    description: "(share, amount, sum of shares, rank): one unit further from zero if at least rank units are left."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
  - name: "bucket"
    description: "(place, rows, buckets): NTILE, with places from 1."
    impls: [{args: [{type: any1}, {value: any}], variadic: {min: 1, parameterConsistency: INCONSISTENT}, return: "any1?"}]
aggregate_functions:
  - name: min
    description: "For the types that the standard one lacks. Binary values compare by unsigned bytes."
    impls: [{args: [{value: any1}], nullability: DECLARED_OUTPUT, return: "any1?"}]
  - name: max
    description: "For the types that the standard one lacks. Binary values compare by unsigned bytes."
    impls: [{args: [{value: any1}], nullability: DECLARED_OUTPUT, return: "any1?"}]
