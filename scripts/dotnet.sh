# shellcheck shell=bash
# What the C# scripts share: the .NET SDK, which Debian does not package, set up to work offline.
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

out=${FOOTHOLD_BUILD:-$root/build}/csharp
# Later SDKs come without the reference assemblies of .NET Standard 2.1.
install_from_conda "$out/sdk" dotnet-sdk=8.0.408
export DOTNET_ROOT=$out/sdk/lib/dotnet PATH=$out/sdk/lib/dotnet:$PATH DOTNET_CLI_HOME=$out/home
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
