from understudy.variables import HostVars, HostVarsVars
