-- An importer of <steps name="Greet"><Wave/><Bow/></steps>.
return {
  description = "Lists of steps",
  detect = function(document) return document.root.tag == "steps" end,
  import = function(job)
    local result = { behaviours = {}, model = { actions = {} } }
    for i, document in ipairs(job.documents) do
      local root = { kind = "sequence", children = {} }
      for _, step in ipairs(document.root.children) do
        table.insert(root.children, { action = step.tag, line = step.line })
        table.insert(result.model.actions, step.tag)
      end
      result.behaviours[i] = { behaviour = { name = document.root.attributes.name, root = root }, file = document.file }
    end
    return result
  end,
}
