-- The data that stand for the clock, and for what a state knows of itself: when it was entered, and how its
-- actions have ended. Each is made when an expression first reads it.
local M = {}

---@alias scxml.GaugeKind "now"|"dt"|"since"|"result"

---The id of a gauge.
---@param chart scxml.Export
---@param kind scxml.GaugeKind
---@param state? boceto.Part
---@return string
function M.read(chart, kind, state)
  local key = kind .. (state and state.index or "")
  if not chart.gauges[key] then
    chart.gauges[key] = chart.datum { name = state and chart.id(state) .. "_" .. kind or kind }
    local attributes = {
      id = chart.gauges[key],
      expr = kind == "result" and "'running'" or "0",
      ["bo:gauge"] = kind,
      ["bo:state"] = state and chart.id(state),
    }
    table.insert(chart.datamodel, { tag = "data", attributes = attributes })
  end
  return chart.gauges[key]
end

---Has a state keep the gauges that are read of it. Call it once all that is inside the state has been written.
---@param chart scxml.Export
---@param state boceto.Part
---@param entry kit.Element its <onentry>
---@param run kit.Element the transition that runs its actions
function M.keep(chart, state, entry, run)
  local since, result = chart.gauges["since" .. state.index], chart.gauges["result" .. state.index]
  local function assign(holder, location, expr)
    table.insert(holder, 1, { tag = "assign", attributes = { location = location, expr = expr } })
  end
  local function ask(holder)
    for _, step in ipairs(holder) do
      local attributes = step.attributes
      if attributes.target == "#_parent" and not attributes["bo:message"] then
        table.insert(
          step,
          { tag = "param", attributes = { name = "bo:result", expr = "'" .. result .. "'" } }
        )
      elseif step.tag == "if" then
        ask(step)
      end
    end
  end
  if since then
    assign(entry, since, M.read(chart, "now"))
  end
  if result then
    assign(entry, result, "'running'")
    ask(run)
  end
  if result and run[1] then
    assign(run, result, "'success'")
  end
end

return M
