-- The example in a page of the manual. A block that opens with ```LANGUAGE title="PATH" is a file.
-- In a ```console block, a line after "$ " is a command, and the others are what it prints.

---@param page string
---@return table<string, string> files, string commands, string printed
return function(page)
  local files, commands, printed = {}, {}, {}
  for heading, text in page:gmatch "\n```(%w[^\n]*)\n(.-\n)```" do
    local path = heading:match 'title="(.-)"'
    if path then
      files[path] = text
    end
    for line in (heading == "console" and text or ""):gmatch "[^\n]*\n" do
      table.insert(line:find "^%$ " and commands or printed, (line:gsub("^%$ ", "")))
    end
  end
  return files, table.concat(commands), table.concat(printed)
end
