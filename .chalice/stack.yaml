AWSTemplateFormatVersion: "2010-09-09"
Description: One stage of Deathroll, less the functions, API and schedule that Chalice deploys.

# The stack grows in three steps: the players' data, then with ApiId its logs and alarms, then with Site the site.
# `deathroll destroy` shrinks it back to the first. docs/deploy.md explains the rest.
Parameters:
  Stage:
    Type: String
    AllowedPattern: "[a-z][a-z0-9-]{0,23}"
  ApiId:
    Description: The stage's REST API, or empty.
    Type: String
    Default: ""
  Site:
    Type: String
    AllowedValues: ["yes", "no"]
    Default: "no"
  Domain:
    Description: The site's own host name, or empty for CloudFront's.
    Type: String
    Default: ""
  Certificate:
    Description: The ARN of a certificate for Domain, in us-east-1.
    Type: String
    Default: ""
  AlarmEmail:
    Type: String
    Default: ""
  Rate:
    Description: Requests a second, for each busy route. Chalice owns the API, so the command applies this and the stack remembers it.
    Type: Number
    MinValue: 1
    Default: 50
  KeptTable:
    Description: Whether the table outlived an earlier stack, and is to be used as it is.
    Type: String
    AllowedValues: ["yes", "no"]
    Default: "no"
  KeptSecret:
    Description: The same for the secret.
    Type: String
    AllowedValues: ["yes", "no"]
    Default: "no"

Conditions:
  MakesTable: !Equals [!Ref KeptTable, "no"]
  MakesSecret: !Equals [!Ref KeptSecret, "no"]
  HasApi: !Not [!Equals [!Ref ApiId, ""]]
  HasSite: !Equals [!Ref Site, "yes"]
  HasDomain: !Not [!Equals [!Ref Domain, ""]]
  HasAlarmEmail: !And [!Condition HasApi, !Not [!Equals [!Ref AlarmEmail, ""]]]

Resources:
  # ---- The players' data ----

  Table:
    Type: AWS::DynamoDB::Table
    Condition: MakesTable
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      TableName: !Sub deathroll-${Stage}
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: due_shard, AttributeType: "N"}
        - {AttributeName: due_at, AttributeType: "N"}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      GlobalSecondaryIndexes:
        - IndexName: due
          KeySchema:
            - {AttributeName: due_shard, KeyType: HASH}
            - {AttributeName: due_at, KeyType: RANGE}
          Projection: {ProjectionType: KEYS_ONLY}
      TimeToLiveSpecification: {AttributeName: ttl, Enabled: true}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      # Chalice cannot put a stage's name into policy.json, so each stage shuts out the others' functions here.
      ResourcePolicy:
        PolicyDocument:
          Version: "2012-10-17"
          Statement:
            - Effect: Deny
              Principal: "*"
              Action: dynamodb:*
              Resource: "*" # This table and its index.
              Condition:
                ArnLike:
                  aws:PrincipalArn:
                    - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:role/deathroll-*-api_handler
                    - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:role/deathroll-*-sweep
                ArnNotEquals:
                  aws:PrincipalArn:
                    - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:role/deathroll-${Stage}-api_handler
                    - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:role/deathroll-${Stage}-sweep

  # Never edit this resource. A new value would change every run's dice, so the stack's policy refuses the update.
  Secret:
    Type: AWS::SecretsManager::Secret
    Condition: MakesSecret
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      Name: !Sub deathroll/${Stage}
      GenerateSecretString:
        SecretStringTemplate: "{}"
        GenerateStringKey: secret
        PasswordLength: 64
        ExcludePunctuation: true

  SecretPolicy:
    Type: AWS::SecretsManager::ResourcePolicy
    Properties:
      SecretId: !If [MakesSecret, !Ref Secret, !Sub "deathroll/${Stage}"]
      ResourcePolicy:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: secretsmanager:*
            Resource: "*"
            Condition:
              ArnLike:
                aws:PrincipalArn:
                  - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:role/deathroll-*-api_handler
                  - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:role/deathroll-*-sweep
              ArnNotEquals:
                aws:PrincipalArn:
                  - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:role/deathroll-${Stage}-api_handler
                  - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:role/deathroll-${Stage}-sweep

  # ---- Logs and alarms ----

  # Not Chalice's log_retention_in_days, which for the API names a group that the function never writes to.
  ApiLogs:
    Type: AWS::Logs::LogGroup
    Condition: HasApi
    Metadata: {Rate: !Ref Rate} # CloudFormation sees no update in a parameter that no resource uses.
    Properties:
      LogGroupName: !Sub /aws/lambda/deathroll-${Stage}
      RetentionInDays: 30

  SweepLogs:
    Type: AWS::Logs::LogGroup
    Condition: HasApi
    Properties:
      LogGroupName: !Sub /aws/lambda/deathroll-${Stage}-sweep
      RetentionInDays: 30

  Alarms:
    Type: AWS::SNS::Topic
    Condition: HasApi
    Properties:
      TopicName: !Sub deathroll-${Stage}-alarms

  AlarmMail:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmEmail
    Properties:
      TopicArn: !Ref Alarms
      Protocol: email
      Endpoint: !Ref AlarmEmail

  # Not API Gateway's 5XXError, which goes by the API's name: Chalice gives every stage's API the same one.
  FailedRequests:
    Type: AWS::Logs::MetricFilter
    Condition: HasApi
    Properties:
      LogGroupName: !Ref ApiLogs
      FilterPattern: "{ $.status >= 500 }"
      MetricTransformations:
        - MetricNamespace: !Sub deathroll-${Stage}
          MetricName: FailedRequests
          MetricValue: "1"

  FailedRequestsAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasApi
    Properties:
      AlarmName: !Sub deathroll-${Stage}-failed-requests
      AlarmDescription: The API answered with a 5xx. Its log says why.
      Namespace: !Sub deathroll-${Stage}
      MetricName: FailedRequests
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  CrashAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasApi
    Properties:
      AlarmName: !Sub deathroll-${Stage}-crashes
      AlarmDescription: The API's function timed out or died before it could answer.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions:
        - {Name: FunctionName, Value: !Sub "deathroll-${Stage}"}
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  # Lambda reports 0 errors for each run that succeeds, so no data at all means that the sweep is not running.
  SweepAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasApi
    Properties:
      AlarmName: !Sub deathroll-${Stage}-sweep
      AlarmDescription: The sweep is failing or not running, so abandoned runs are not reaching the boards.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions:
        - {Name: FunctionName, Value: !Sub "deathroll-${Stage}-sweep"}
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: breaching
      AlarmActions: [!Ref Alarms]

  # ---- The site ----

  Bucket:
    Type: AWS::S3::Bucket
    Condition: HasSite
    Properties:
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true

  BucketPolicy:
    Type: AWS::S3::BucketPolicy
    Condition: HasSite
    Properties:
      Bucket: !Ref Bucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: cloudfront.amazonaws.com}
            Action: [s3:GetObject, s3:ListBucket] # Without the second, a missing file is 403 and not 404.
            Resource:
              - !Sub arn:${AWS::Partition}:s3:::${Bucket}
              - !Sub arn:${AWS::Partition}:s3:::${Bucket}/*
            Condition:
              StringEquals:
                AWS:SourceArn: !Sub arn:${AWS::Partition}:cloudfront::${AWS::AccountId}:distribution/${Distribution}

  # CloudFront's names are shared by all regions.
  BucketAccess:
    Type: AWS::CloudFront::OriginAccessControl
    Condition: HasSite
    Properties:
      OriginAccessControlConfig:
        Name: !Sub deathroll-${Stage}-${AWS::Region}
        OriginAccessControlOriginType: s3
        SigningBehavior: always
        SigningProtocol: sigv4

  # The same as tavern/headers.py, which the local server sends, plus HSTS. A test holds them together.
  SecurityHeaders:
    Type: AWS::CloudFront::ResponseHeadersPolicy
    Condition: HasSite
    Properties:
      ResponseHeadersPolicyConfig:
        Name: !Sub deathroll-${Stage}-${AWS::Region}
        SecurityHeadersConfig:
          ContentSecurityPolicy:
            Override: true
            ContentSecurityPolicy: >-
              default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: https://cdn.discordapp.com;
              connect-src 'self'; manifest-src 'self'; font-src 'self'; base-uri 'none'; form-action 'self';
              frame-ancestors 'none'
          ContentTypeOptions: {Override: true}
          FrameOptions: {Override: true, FrameOption: DENY}
          ReferrerPolicy: {Override: true, ReferrerPolicy: same-origin}
          StrictTransportSecurity: {Override: true, AccessControlMaxAgeSec: 31536000}
        CustomHeadersConfig:
          Items:
            - {Override: true, Header: Cross-Origin-Opener-Policy, Value: same-origin}
            - {Override: true, Header: Permissions-Policy, Value: "camera=(), geolocation=(), microphone=()"}

  # Cached only when the app says so, and with no cookie or token either way.
  BoardCache:
    Type: AWS::CloudFront::CachePolicy
    Condition: HasSite
    Properties:
      CachePolicyConfig:
        Name: !Sub deathroll-${Stage}-${AWS::Region}
        MinTTL: 0
        DefaultTTL: 0
        MaxTTL: 5
        ParametersInCacheKeyAndForwardedToOrigin:
          EnableAcceptEncodingGzip: true
          EnableAcceptEncodingBrotli: true
          CookiesConfig: {CookieBehavior: none}
          HeadersConfig: {HeaderBehavior: none}
          QueryStringsConfig: {QueryStringBehavior: all}

  Distribution:
    Type: AWS::CloudFront::Distribution
    Condition: HasSite
    Metadata:
      cfn-lint: {config: {ignore_checks: [W1030]}} # Certificate's empty default is not used without a Domain.
    Properties:
      DistributionConfig:
        Comment: !Sub deathroll-${Stage}
        Enabled: true
        HttpVersion: http2and3
        IPV6Enabled: true
        DefaultRootObject: index.html
        Aliases: !If [HasDomain, [!Ref Domain], !Ref AWS::NoValue]
        ViewerCertificate: !If
          - HasDomain
          - {AcmCertificateArn: !Ref Certificate, SslSupportMethod: sni-only, MinimumProtocolVersion: TLSv1.2_2021}
          - {CloudFrontDefaultCertificate: true}
        Origins:
          - Id: files
            DomainName: !GetAtt Bucket.RegionalDomainName
            OriginAccessControlId: !GetAtt BucketAccess.Id
            S3OriginConfig: {OriginAccessIdentity: ""}
          # No origin path: API Gateway's stage is called "api", so /api/me is already its address there.
          - Id: api
            DomainName: !Sub ${ApiId}.execute-api.${AWS::Region}.${AWS::URLSuffix}
            CustomOriginConfig:
              OriginProtocolPolicy: https-only
              OriginSSLProtocols: [TLSv1.2]
              OriginKeepaliveTimeout: 60
        DefaultCacheBehavior:
          TargetOriginId: files
          ViewerProtocolPolicy: redirect-to-https
          Compress: true
          CachePolicyId: 658327ea-f89d-4fab-a63d-7e88639e58f6 # CachingOptimized
          ResponseHeadersPolicyId: !Ref SecurityHeaders
        # The first match wins. The public boards are named in full, so that /boards/{board}/me is never cached.
        CacheBehaviors:
          - PathPattern: /api/boards/daily
            TargetOriginId: api
            ViewerProtocolPolicy: https-only
            AllowedMethods: [GET, HEAD, OPTIONS]
            Compress: true
            CachePolicyId: !Ref BoardCache
            ResponseHeadersPolicyId: !Ref SecurityHeaders
          - PathPattern: /api/boards/weekly
            TargetOriginId: api
            ViewerProtocolPolicy: https-only
            AllowedMethods: [GET, HEAD, OPTIONS]
            Compress: true
            CachePolicyId: !Ref BoardCache
            ResponseHeadersPolicyId: !Ref SecurityHeaders
          - PathPattern: /api/boards/all-time
            TargetOriginId: api
            ViewerProtocolPolicy: https-only
            AllowedMethods: [GET, HEAD, OPTIONS]
            Compress: true
            CachePolicyId: !Ref BoardCache
            ResponseHeadersPolicyId: !Ref SecurityHeaders
          - PathPattern: /api/*
            TargetOriginId: api
            ViewerProtocolPolicy: https-only
            AllowedMethods: [GET, HEAD, OPTIONS, PUT, PATCH, POST, DELETE]
            CachePolicyId: 4135ea2d-6df8-44a3-9df3-4b5a84be39ad # CachingDisabled
            OriginRequestPolicyId: b689b0a8-53d0-40ab-baf2-68738e2966ac # AllViewerExceptHostHeader
            ResponseHeadersPolicyId: !Ref SecurityHeaders
        # By default errors are cached for 10 s, and one caller's 404 for a run is not its owner's.
        # There are no error pages, since they would replace the API's own replies too.
        CustomErrorResponses:
          - {ErrorCode: 404, ErrorCachingMinTTL: 0}
          - {ErrorCode: 500, ErrorCachingMinTTL: 0}
          - {ErrorCode: 502, ErrorCachingMinTTL: 0}
          - {ErrorCode: 503, ErrorCachingMinTTL: 0}
          - {ErrorCode: 504, ErrorCachingMinTTL: 0}

Outputs:
  Bucket:
    Condition: HasSite
    Value: !Ref Bucket
  Host:
    Condition: HasSite
    Value: !GetAtt Distribution.DomainName
