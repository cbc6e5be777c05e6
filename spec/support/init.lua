---What most specs need: `local support = require "spec.support"`.
local lfs = require "lfs"

local M = {}

---The checkout. Specs run from its top.
M.root = lfs.currentdir()
---The build under test.
M.build = os.getenv "BOCETO_BUILD" or M.root .. "/build"
---The `boceto` command of that build.
M.program = M.build .. "/bin/boceto"
---The LUA_CPATH that finds its module.
M.cpath = M.build .. "/lib/lua/5.4/?.so"

-- scripts/test sets this for a sanitizer build, and has the sanitizers exit with a status of their own.
local preload = os.getenv "BOCETO_PRELOAD"
local SANITIZER_STATUS = 99

---Whether the build under test has the sanitizers.
M.sanitized = preload ~= nil

---@param path string
---@return boolean
function M.exists(path)
  return lfs.symlinkattributes(path) ~= nil
end

---@param path string
---@return string bytes
function M.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

local function make_parents(path)
  for slash in path:gmatch ".()/" do
    lfs.mkdir(path:sub(1, slash - 1))
  end
end

---Writes a file, making its folders.
---@param path string
---@param bytes string
---@return string path
function M.write(path, bytes)
  make_parents(path)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  return path
end

---Lists the names in a folder, sorted.
---@param folder string
---@return string[]
function M.list(folder)
  local names = {}
  for name in lfs.dir(folder) do
    if name ~= "." and name ~= ".." then
      names[#names + 1] = name
    end
  end
  table.sort(names)
  return names
end

---Makes one shell word of any text.
---@param text string|number
---@return string
function M.quote(text)
  return "'" .. tostring(text):gsub("'", [['\'']]) .. "'"
end

---@class spec.RunOptions
---@field cwd? string
---@field env? table<string, string> added to the environment
---@field stdin? string
---@field timeout? number seconds (default 120), after which the status is 124

---@class spec.Result
---@field stdout string
---@field stderr string
---@field status integer 128 + the signal, if one ended it

local function command_line(argv, opts)
  local words = { "exec env -C", M.quote(opts.cwd or ".") }
  for name, value in pairs(opts.env or {}) do
    words[#words + 1] = M.quote(name .. "=" .. value)
  end
  words[#words + 1] = "timeout " .. (opts.timeout or 120)
  for _, argument in ipairs(argv) do
    words[#words + 1] = M.quote(argument)
  end
  return table.concat(words, " ")
end

---Runs a program, passing each argument as it is. A sanitizer's report fails the spec.
---@param argv (string|number)[]
---@param opts? spec.RunOptions
---@return spec.Result
function M.run(argv, opts)
  opts = opts or {}
  local input, errors = M.write(os.tmpname(), opts.stdin or ""), os.tmpname()
  local pipe = assert(io.popen(("%s <%s 2>%s"):format(command_line(argv, opts), input, errors)))
  local stdout = pipe:read "a"
  local _, how, code = pipe:close()
  local stderr = M.read(errors)
  os.remove(input)
  os.remove(errors)
  if M.sanitized and code == SANITIZER_STATUS then
    error(stderr, 0)
  end
  return { stdout = stdout, stderr = stderr, status = how == "signal" and 128 + code or code }
end

---Runs a program that has to succeed.
---@param argv (string|number)[]
---@param opts? spec.RunOptions
---@return string stdout
function M.output(argv, opts)
  local result = M.run(argv, opts)
  if result.status ~= 0 then
    error(("%s exited with %d\n%s%s"):format(argv[1], result.status, result.stdout, result.stderr), 2)
  end
  return result.stdout
end

---Runs the `boceto` command: `support.boceto { "-C", folder, "list" }`.
---@param arguments (string|number)[]
---@param opts? spec.RunOptions
---@return spec.Result
function M.boceto(arguments, opts)
  return M.run({ M.program, table.unpack(arguments) }, opts)
end

---Runs the stock interpreter, with LUA_CPATH leading to the build under test.
---@param arguments string[]
---@param opts? spec.RunOptions
---@return spec.Result
function M.lua(arguments, opts)
  local argv = { "env", "LUA_CPATH=" .. M.cpath .. ";;", "LD_PRELOAD=" .. (preload or ""), "lua5.4" }
  return M.run(table.move(arguments, 1, #arguments, #argv + 1, argv), opts)
end

local temp_folders = {}

---Makes a folder that lasts until the end of the spec file.
---@param files? table<string, string> contents by relative path
---@return string folder
function M.temp_folder(files)
  local folder = M.output({ "mktemp", "-d", "-t", "boceto-spec.XXXXXX" }):match "[^\n]+"
  temp_folders[#temp_folders + 1] = folder
  for path, bytes in pairs(files or {}) do
    M.write(folder .. "/" .. path, bytes)
  end
  return folder
end

function M.remove_temp_folders()
  if #temp_folders > 0 then
    M.output { "rm", "-rf", table.unpack(temp_folders) }
    temp_folders = {}
  end
end

---Copies a file or a folder. The copy is writable.
---@param source string
---@param target? string by default the same name in a new temporary folder
---@return string target
function M.copy(source, target)
  target = target or M.temp_folder() .. "/" .. source:match "([^/]+)/?$"
  make_parents(target)
  M.output { "cp", "-RLT", source, target }
  M.output { "chmod", "-R", "u+w", target }
  return target
end

---Builds a C program against the public headers and the shared library of the build under test.
---@param source string
---@return string program
function M.c_program(source)
  local program, lib = M.temp_folder() .. "/program", M.build .. "/lib"
  local argv = { "cc", "-std=c11", "-Wall", "-Werror", "-Icore/include", source, "-o", program }
  table.move({ "-L" .. lib, "-Wl,-rpath," .. lib, "-lboceto" }, 1, 3, #argv + 1, argv)
  argv[#argv + 1] = M.sanitized and "-fsanitize=address,undefined" or nil
  M.output(argv)
  return program
end

---Finds reference data in `../shared`. Call it inside `it`: the spec is pending where the data is absent.
---@param relative string such as "data/eco/Test3"
---@return string path
function M.shared(relative)
  local path = M.root .. "/../shared/" .. relative
  if not M.exists(path) then
    -- Only the core's `pending` stops a running spec; the exported one declares a new spec.
    require("busted.core")().pending("needs ../shared/" .. relative)
  end
  return path
end

return M
