require("spec.support.browser").specs(2, 2)
