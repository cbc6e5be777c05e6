-- The behaviours and game models of eCo, or of another repository.
return {
  description = "eCo and Boceto behaviours (.eco.xml) and game models (.gm.xml)",
  order = -2, -- its game models say more than any guess

  detect = function(document)
    return document.root.tag == "compCompuesto" or document.root.tag == "modeloJuego"
  end,

  import = function(job)
    local result = { behaviours = {}, model = { preambles = {} } }
    for _, document in ipairs(job.documents) do
      local is_model = document.root.tag == "modeloJuego"
      local read, message = (is_model and job.read_model or job.read_behaviour)(document.text, document.file)
      if not read then
        return nil, message
      elseif is_model then
        for _, list in ipairs { "sensors", "actuators", "actions", "properties", "messages", "team" } do
          local all = result.model[list] or {}
          result.model[list] = table.move(read[list], 1, #read[list], #all + 1, all)
        end
        for target, preamble in pairs(read.preambles) do
          result.model.preambles[target] = result.model.preambles[target] or preamble
        end
      else
        table.insert(result.behaviours, { behaviour = read, file = document.file })
      end
    end
    return result
  end,
}
