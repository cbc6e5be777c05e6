-- Where GDScript needs care: the names that Godot takes, indentation and arithmetic.
local kit = require "kit"

local M = {}

-- Those of both versions, and the built-in functions that Godot 3 reads as keywords.
M.KEYWORDS = [[and as assert await bool break breakpoint case class class_name const continue do elif else
  enum export extends false float for func if in int is master mastersync match namespace not null onready or
  pass preload puppet puppetsync remote remotesync return self setget signal slave static super switch sync
  tool trait true var void when while yield
  AABB INF IP JSON JSONRPC NAN OS PI RID TAU TYPE_BOOL TYPE_INT TYPE_NIL UPNP
  abs acos asin atan atan2 bytes2var cartesian2polar ceil char clamp convert cos cosh db2linear decimals
  dectime deep_equal deg2rad dict2inst ease exp floor fmod fposmod funcref get_stack hash inst2dict
  instance_from_id inverse_lerp is_equal_approx is_inf is_instance_valid is_nan is_zero_approx len lerp
  lerp_angle linear2db log max min move_toward nearest_po2 ord parse_json polar2cartesian posmod pow
  print print_debug print_stack printerr printraw prints printt push_error push_warning rad2deg rand_range
  rand_seed randf randi randomize range range_lerp round sign sin sinh smoothstep sqrt step_decimals stepify
  str str2var tan tanh to_json type_exists typeof validate_json var2bytes var2str weakref wrapf wrapi]]

-- What an agent and its game have from Object, and from Reference or RefCounted.
M.INHERITED = [[_get _get_property_list _init _iter_get _iter_init _iter_next _notification
  _property_can_revert _property_get_revert _set _to_string _validate_property add_user_signal call
  call_deferred callv can_translate_messages cancel_free connect disconnect emit_signal free get get_class
  get_incoming_connections get_indexed get_instance_id get_meta get_meta_list get_method_list
  get_property_list get_reference_count get_script get_signal_connection_list get_signal_list has_meta
  has_method has_signal has_user_signal init_ref is_blocking_signals is_class is_connected
  is_queued_for_deletion new notification reference remove_meta script set set_block_signals set_deferred
  set_indexed set_message_translation set_meta set_script to_string tr tr_n unreference]]

-- Godot takes the constants 0.0 and -0.0 of a function for one, so this is worked out as it runs.
local NEGATIVE_ZERO = '-"0".to_float()'

local function power(base, exponent)
  return base ^ exponent
end

---An operator that Godot cannot fold into the constant -0.0. Its arithmetic on constants is also Lua's.
---@param form string
---@return fun(...: string): string
function M.unfolded(form)
  return function(...)
    local text = form:format(...)
    local ok, value = pcall(load("return " .. text, "=", "t", { pow = power }) or error)
    return ok and value == 0 and 1 / value < 0 and NEGATIVE_ZERO or text
  end
end

---What Godot makes of a decimal: it scales the digits by a product of 1e1, 1e2, 1e4 and so on.
---@param digits string
---@param exponent integer
---@return number
local function as_read(digits, exponent)
  local scale = 1.0
  for bit = 0, 8 do
    scale = math.abs(exponent) >> bit & 1 == 1 and scale * tonumber("1e" .. (1 << bit)) or scale
  end
  return exponent < 0 and tonumber(digits) / scale or tonumber(digits) * scale
end

---A number that Godot would misread is spelled as an integer times a power of two.
---@param value number
---@return string
function M.number(value)
  local text = kit.literals.number(value, { infinity = "INF", nan = "NAN" })
  local whole, fraction, tens = text:match "(%d+)%.?(%d*)e?(.*)"
  if text == "-0.0" then
    return NEGATIVE_ZERO
  elseif
    not whole
    or #whole + #fraction <= 15
      and as_read(whole .. fraction, (tonumber(tens) or 0) - #fraction) == math.abs(value)
  then
    return text
  elseif math.abs(value) <= 2 ^ 53 and value % 1 == 0 then
    return ("(%d * 1.0)"):format(value)
  end
  local bits = string.unpack("i8", string.pack("d", value))
  local exponent = bits >> 52 & 0x7FF
  local digits = bits & (1 << 52) - 1 | math.min(exponent, 1) << 52
  return ("(%d * pow(2.0, %d))"):format(value < 0 and -digits or digits, math.max(exponent, 1) - 1075)
end

---Whether a slot is a twin's own. Those are kept out of `state`, which a game may save at any time.
---@param slot? kit.Slot
---@return boolean
function M.is_tapped(slot)
  return slot and slot.lasting and not slot.public and slot.name:find "^link " ~= nil or false
end

---@param slots kit.Declared[]
---@param wanted boolean
---@return kit.Declared[] those that are a twin's own, or else the others
function M.tapped(slots, wanted)
  local found = {}
  for _, slot in ipairs(slots) do
    found[#found + 1] = M.is_tapped(slot.source --[[@as kit.Slot]]) == wanted and slot or nil
  end
  return found
end

---A body indented with tabs, since Godot refuses a file that mixes them with spaces.
---@param body string
---@return string
function M.tabbed(body)
  local lines, open, empty = {}, { 0 }, true
  for margin, text in body:gmatch "([ \t]*)([^\n]*)\n?" do
    if text:find "^[^#]" then
      local width = #margin:gsub("\t", "    ")
      while width < open[#open] do
        open[#open] = nil
      end
      open[#open + 1], empty = width > open[#open] and width or nil, false
    end
    lines[#lines + 1] = text == "" and "" or ("\t"):rep(#open - 1) .. text
  end
  return table.concat(lines, "\n") .. (empty and "\npass" or "")
end

return M
