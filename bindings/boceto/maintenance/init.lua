-- Adds the methods of docs/maintenance.md to repositories.
require "boceto.maintenance.bring"
require "boceto.maintenance.bulk"
require "boceto.maintenance.extract"
require "boceto.maintenance.inline"
require "boceto.maintenance.naming"
