-- What diagrams need of the schema: the kinds of node that branch, and the fields that a caption lists.
local schema = require("boceto.host.spelling").schema()

local M = { branches = {}, options = {} }

for _, kind in ipairs(schema.kinds) do
  M.branches[kind.name] = kind.class == "branch" or kind.class == "foreign"
end
for _, field in ipairs(schema.shapes.node) do
  if field.label and not field.required and field.type ~= "flag" and field.name ~= "mode" then
    table.insert(M.options, field.name)
  end
end

return M
